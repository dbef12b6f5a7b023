#pragma once

#include "scene/scene_reader.hpp"

#include <atomic>
#include <mutex>

namespace troupe::detail {

/// A region's scene file, read and cut into pieces. See stream.hpp.
class RegionFile {
public:
    static constexpr std::uint32_t no_piece = ~0U;

    struct Piece {
        const Blueprint* top = nullptr;
        /// Either all of the top's subtree, or 1.
        std::uint32_t size = 1;
        std::uint32_t parent = no_piece;
        std::vector<std::uint32_t> needs{};
    };

    /// While no lane runs.
    RegionFile(World& world, std::string file, std::uint32_t piece_size);

    /// From any thread. It reads once, and a second caller waits for the first.
    void read();
    [[nodiscard]] bool is_read() const { return is_read_; }

    /// With an error among the faults, there are no pieces.
    std::vector<Fault> faults;
    PrefabLibrary library;
    ScenePlan plan;
    std::vector<Piece> pieces;

private:
    void read_now();

    World& world_;
    std::string file_;
    std::uint32_t piece_size_;
    std::mutex reading_;
    std::atomic<bool> is_read_ = false;
};

}  // namespace troupe::detail
