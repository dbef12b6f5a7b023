// Works out world matrices: one on demand, or all that are out of date.

#include "spatial/transforms.hpp"
#include "spatial/walk.hpp"

#include <algorithm>
#include <ranges>

namespace troupe::detail {
namespace {

/// Following one mark costs about as much as sweeping past this many nodes.
constexpr std::uint32_t nodes_per_mark = 16;

}  // namespace

void Transforms::refresh(std::uint32_t node) {
    if (edited) {
        edited = false;
        read_early_ = true;
        if (++epoch_ == 0) {
            std::fill(stamps_.begin(), stamps_.end(), epoch_++);
        }
    }
    chain_.clear();
    for (; node != 0 && stamps_[node] != epoch_; node = parent_of(node)) {
        chain_.push_back(node);
    }
    // An ancestor that was refreshed earlier may have changed then.
    bool stale = node != 0;
    for (const std::uint32_t link : std::views::reverse(chain_)) {
        stale = stale || marks_[link] == Mark::dirty;
        if (stale) {
            compute(link);
        }
        stamps_[link] = epoch_;
    }
}

void Transforms::propagate(std::vector<std::uint32_t>* moved) {
    close_holes();
    if (settled()) {
        return;
    }
    if (const std::uint32_t rest = follow_marks(moved); rest < size()) {
        sweep(rest, moved);
    }
    std::ranges::fill(block_marks_, Mark::clean);
    edited = false;
    read_early_ = false;
}

std::uint32_t Transforms::follow_marks(std::vector<std::uint32_t>* moved) {
    const auto tree = families(lane_);
    std::int64_t budget = size() / nodes_per_mark;
    const auto mark_child = [&](std::uint32_t slot) {
        const bool passes_through = !has_pose(slot);
        if (!passes_through) {
            mark(node_of_[slot]);
        }
        --budget;
        return passes_through;
    };
    const bool widespread =
        std::ranges::count(block_marks_, Mark::dirty) > std::ssize(block_marks_) / 2;
    for (std::uint32_t block = 0; block < block_marks_.size(); ++block) {
        if (block_marks_[block] == Mark::clean) {
            continue;
        }
        const std::uint32_t start = block * block_size;
        for (std::uint64_t dirty = dirty_bits(marks + start); dirty != 0; dirty &= dirty - 1) {
            const std::uint32_t node = start + std::countr_zero(dirty);
            if (widespread && ~dirty == 0) {
                return node;
            }
            if ((parents_[node] & has_children) != 0 && slots_[node] != no_slot) {
                walk_below(tree, slots_[node], mark_child, [&] { return budget < 0; });
                dirty = dirty_bits(marks + start);
            }
            if (--budget < 0) {
                return node;
            }
            compute(node);
            marks_[node] = Mark::clean;
            if (moved != nullptr) {
                moved->push_back(node);
            }
        }
    }
    return size();
}

void Transforms::sweep(std::uint32_t from, std::vector<std::uint32_t>* moved) {
    sweep_nodes({positions, rotations, scales, parents_.data(), marks, worlds_.data()}, from,
                size());
    if (moved != nullptr) {
        for (std::uint32_t node = from; node < size(); ++node) {
            if (marks[node] == Mark::dirty) {
                moved->push_back(node);
            }
        }
    }
    std::fill(marks + from, marks + size(), Mark::clean);
}

}  // namespace troupe::detail
