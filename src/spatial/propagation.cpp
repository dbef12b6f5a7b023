// Works out world matrices: one on demand, or all that are out of date.

#include "spatial/transforms.hpp"
#include "spatial/walk.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace troupe::detail {
namespace {

/// Following one mark costs about as much as sweeping past this many nodes.
constexpr std::uint32_t nodes_per_mark = 16;

/// The first dirty mark from `from` up to `end`, or `end`.
std::size_t find_dirty(const Mark* marks, std::size_t from, std::size_t end) {
    const void* found = std::memchr(marks + from, static_cast<int>(Mark::dirty), end - from);
    return found == nullptr ? end : static_cast<const Mark*>(found) - marks;
}

}  // namespace

void Transforms::refresh(std::uint32_t node) {
    if (edited) {
        edited = false;
        read_early_ = true;
        ++epoch_;
    }
    chain_.clear();
    for (; node != 0 && stamps_[node] != epoch_; node = parents_[node]) {
        chain_.push_back(node);
    }
    // An ancestor that was refreshed earlier may have changed then.
    bool stale = node != 0;
    for (const std::uint32_t link : std::views::reverse(chain_)) {
        stale = stale || marks_[link] == Mark::dirty;
        if (stale) {
            worlds_[link] = worlds_[parents_[link]] * locals_[link];
        }
        stamps_[link] = epoch_;
    }
}

void Transforms::propagate(std::vector<std::uint32_t>* moved) {
    close_holes();
    if (settled()) {
        return;
    }
    const auto tree = families(lane_);
    std::int64_t budget = size() / nodes_per_mark;
    const auto mark = [&](std::uint32_t slot) {
        const bool passes_through = !has_pose(slot);
        if (!passes_through) {
            edit(node_of_[slot]);
        }
        --budget;
        return passes_through;
    };
    for (std::uint32_t node = next_marked(0); node < size(); node = next_marked(node + 1)) {
        if (slots_[node] != no_slot) {
            walk_below(tree, slots_[node], mark, [&] { return budget < 0; });
        }
        if (--budget < 0) {
            sweep(node, moved);
            break;
        }
        worlds_[node] = worlds_[parents_[node]] * locals_[node];
        marks_[node] = Mark::clean;
        if (moved != nullptr) {
            moved->push_back(node);
        }
    }
    std::ranges::fill(block_marks_, Mark::clean);
    edited = false;
    read_early_ = false;
}

std::uint32_t Transforms::next_marked(std::uint32_t from) const {
    const std::size_t blocks = block_marks_.size();
    for (std::size_t block = find_dirty(block_marks, from / block_size, blocks); block < blocks;
         block = find_dirty(block_marks, block + 1, blocks)) {
        const std::size_t end = (block + 1) * block_size;
        const std::size_t node =
            find_dirty(marks, std::max<std::size_t>(from, end - block_size), end);
        if (node < end) {
            return static_cast<std::uint32_t>(node);
        }
    }
    return size();
}

void Transforms::sweep(std::uint32_t from, std::vector<std::uint32_t>* moved) {
    const std::uint32_t end = size();
    const std::uint32_t* const parents = parents_.data();
    const Affine* const local = locals;
    Affine* const world = worlds_.data();
    Mark* const mark = marks;
    for (std::uint32_t node = from; node < end; ++node) {
        const std::uint32_t parent = parents[node];
        if (mark[node] == Mark::dirty || mark[parent] == Mark::dirty) {
            mark[node] = Mark::dirty;
            world[node] = world[parent] * local[node];
        }
    }
    if (moved != nullptr) {
        for (std::uint32_t node = from; node < end; ++node) {
            if (mark[node] == Mark::dirty) {
                moved->push_back(node);
            }
        }
    }
    std::fill(mark + from, mark + end, Mark::clean);
}

}  // namespace troupe::detail
