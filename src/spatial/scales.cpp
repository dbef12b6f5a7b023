#include "scales.hpp"

#include "affine.hpp"

#include <atomic>

namespace troupe::spatial {

namespace {

Float4* unit_scales() {
    alignas(64) static auto units = [] {
        std::array<Float4, LocalPoses::block_size> block{};
        block.fill(LocalPose{}.scale);
        return block;
    }();
    return units.data();
}

}  // namespace

void Scales::resize(std::size_t blocks) {
    owned_.resize(blocks);
    blocks_.resize(blocks, unit_scales());
}

void Scales::set(std::uint32_t node, Float4 scale) {
    const std::size_t number = node / LocalPoses::block_size;
    const std::atomic_ref block{blocks_[number]};
    if (block.load(std::memory_order_acquire) == unit_scales()) {
        if (scale[0] == 1 && scale[1] == 1 && scale[2] == 1) {
            return;
        }
        const std::scoped_lock lock{mutex_};
        if (!owned_[number]) {
            owned_[number] = std::make_unique<Block>();
            owned_[number]->fill(LocalPose{}.scale);
            block.store(owned_[number]->data(), std::memory_order_release);
        }
    }
    block.load(std::memory_order_acquire)[node % LocalPoses::block_size] = scale;
}

}  // namespace troupe::spatial
