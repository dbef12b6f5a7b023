#pragma once

#include "read/scene_reader.hpp"
#include "scene/asset_store.hpp"

#include <atomic>
#include <mutex>

namespace troupe::scene {

/// A region's scene file, read and cut into pieces. See stream.hpp.
class RegionFile {
public:
    static constexpr std::uint32_t no_piece = ~0U;

    struct Piece {
        const Blueprint* top = nullptr;
        /// The number of actors: either the whole subtree of `top`, or 1.
        std::uint32_t size = 1;
        std::uint32_t parent = no_piece;
        /// The index of `top` among all the file's actors, parents first.
        std::uint32_t node = 0;
        std::vector<std::uint32_t> needs{};
    };

    /// Call while no lane runs.
    RegionFile(World& world, std::string file, std::uint32_t piece_size);
    RegionFile(const RegionFile&) = delete;
    RegionFile& operator=(const RegionFile&) = delete;
    ~RegionFile();

    /// May be called from any thread. The file is read once, and a second caller waits for the
    /// first.
    void read();
    [[nodiscard]] bool is_read() const { return is_read_; }
    /// The actor that a path names in the file, wherever its piece is now, or null if it is gone.
    /// Nothing if the path leads out of the file. `tops` has the top of each piece so far.
    [[nodiscard]] std::optional<Actor> find(std::uint32_t node, std::string_view path,
                                            const std::vector<Actor>& tops);

    /// With an error among the faults, there are no pieces.
    std::vector<Fault> faults;
    PrefabLibrary library;
    ScenePlan plan;
    /// The full paths that reading has accessed. Filled only in a world with a `LiveScene`.
    std::set<std::string> files;
    std::vector<Piece> pieces;

private:
    class Splitter;

    void read_now();

    World& world_;
    std::string file_;
    std::uint32_t piece_size_;
    std::string game_id_;
    LoadOptions options_;
    /// May be null. The models that the file needs are kept alive until its actors use them.
    AssetStore* models_;
    std::vector<std::shared_ptr<const void>> kept_models_;
    std::unique_ptr<Splitter> splitter_;
    std::mutex reading_;
    std::atomic<bool> is_read_ = false;
};

}  // namespace troupe::scene
