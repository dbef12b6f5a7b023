#pragma once

#include <troupe/ext/transform_node.hpp>

#include <array>
#include <memory>
#include <mutex>
#include <vector>

namespace troupe::spatial {

/// The scales of a lane's nodes, in blocks. Most actors are never scaled, so a block has no memory
/// of its own until one of its nodes is.
class Scales {
public:
    /// The new blocks' scales are 1.
    void resize(std::size_t blocks);
    [[nodiscard]] Float4** blocks() { return blocks_.data(); }
    /// Parallel updates call this for different nodes at once.
    void set(std::uint32_t node, Float4 scale);

private:
    using Block = std::array<Float4, LocalPoses::block_size>;

    std::vector<Float4*> blocks_;
    std::vector<std::unique_ptr<Block>> owned_;
    std::mutex mutex_;
};

}  // namespace troupe::spatial
