#include "transforms.hpp"

#include <troupe/ext/assert.hpp>

#include "parallel_sweep.hpp"
#include "walk.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::spatial {
namespace {

/// Following one mark costs about as much as sweeping past this many nodes.
constexpr std::uint32_t nodes_per_mark = 16;

}  // namespace

Transforms::Transforms(detail::Anchor& lane) : lane_{lane}, directory_{core::directory_of(lane)} {
    grow_slots(static_cast<std::uint32_t>(core::tree_links(lane).size()));
    resize(1);
}

void Transforms::grow_slots(std::uint32_t slot) {
    constexpr std::size_t slots_at_once = 256;
    node_of_.resize(slot + slots_at_once);
}

void Transforms::relinked(std::uint32_t slot) {
    if (rebind(core::tree_links(directory_), slot)) {
        rebind_below(slot);
    }
    close_holes();
}

[[TROUPE_NEVER_INLINE]] void Transforms::rebind_below(std::uint32_t slot) {
    const auto tree = core::tree_links(directory_);
    walk_below(tree, slot, [&](std::uint32_t below) { return rebind(tree, below); });
}

[[TROUPE_INLINE_CALLEES]] void Transforms::add(ext::TransformNode& owner, std::uint32_t slot,
                                               const Behaviour& source, const LocalPose& pose) {
    const detail::ChunkHeader& chunk = detail::Access::chunk(source);
    const std::uintptr_t offset =
        (reinterpret_cast<std::uintptr_t>(&owner) - reinterpret_cast<std::uintptr_t>(&chunk)) /
        detail::word_bytes;
    if (offset >> detail::offset_bits != 0) [[unlikely]] {
        throw Error{"a TransformNode must be one of the first members of its behaviour"};
    }
    owner.source_ = chunk.type;
    const auto tree = core::tree_links(directory_);
    const OwnerRef ref = detail::make_ref(chunk.number, static_cast<std::uint32_t>(offset));
    const std::uint32_t node = append(ref, slot, pose);
    owner.poses_ = this;
    owner.node_ = node;
    set_parent(node, node_of(tree[slot].parent));
    if (tree[slot].first_child != core::no_slot) {
        rebind_below(slot);
    }
    close_holes();
}

void Transforms::withdraw(std::uint32_t slot, const Behaviour& source) {
    if (has_pose(slot) && owner_of(node_of_[slot]).source_ == detail::Access::type(source)) {
        slots_[node_of_[slot]] = core::no_slot;
        relocated.add(slot);
        relinked(slot);
    }
}

std::uint32_t Transforms::append(OwnerRef owner, std::uint32_t slot, const LocalPose& pose) {
    const std::uint32_t node = size_++;
    if (node == slots_.size()) {
        resize(size_);
    }
    mark(node);
    positions_[node] = pose.position;
    rotations_[node] = pose.rotation;
    scales_.set(node, pose.scale);
    slots_[node] = slot;
    owners_[node] = owner;
    node_of_[slot] = node;
    return node;
}

void Transforms::set_parent(std::uint32_t node, std::uint32_t parent) {
    TROUPE_ASSERT(parent < node);
    parents_[node] = (parents_[node] & has_children) | parent;
    parents_[parent] |= has_children;
}

void Transforms::vacate(std::uint32_t node) {
    // The first test saves a cache miss in a world that keeps no list.
    if (relocated.enabled() && slots_[node] != core::no_slot) {
        relocated.add(slots_[node]);
    }
    parents_[node] = 0;
    slots_[node] = core::no_slot;
    owners_[node] = 0;
    ++holes_;
}

// Returns whether the actor's children must be rebound too.
bool Transforms::rebind(std::span<const core::TreeLinks> tree, std::uint32_t slot) {
    const std::uint32_t above = node_of(tree[slot].parent);
    if (!has_pose(slot)) {
        node_of_[slot] = above;
        return true;
    }
    const std::uint32_t node = node_of_[slot];
    if (above < node) {
        set_parent(node, above);
        mark(node);
        return false;
    }
    const LocalPose pose{positions_[node], rotations_[node], scale(node)};
    set_parent(owner_of(node).node_ = append(owners_[node], slot, pose), above);
    worlds_[node_of_[slot]] = worlds_[node];
    vacate(node);
    return true;
}

[[TROUPE_NEVER_INLINE]] void Transforms::resize(std::size_t size) {
    size_ = static_cast<std::uint32_t>(size);
    block_marks_.resize((size + block_size - 1) / block_size);
    // Shrink to the size first, so that the rest of the last block is reset.
    for (const std::size_t length :
         {std::min(size, slots_.size()), block_marks_.size() * block_size}) {
        positions_.resize(length);
        rotations_.resize(length);

        worlds_.resize(length);
        parents_.resize(length);
        slots_.resize(length, core::no_slot);
        owners_.resize(length);

        marks_.resize(length);
    }
    positions = positions_.data();
    rotations = rotations_.data();
    scales_.resize(block_marks_.size());
    scale_blocks = scales_.blocks();
    marks = marks_.data();
    block_marks = block_marks_.data();
}

void Transforms::move_node(std::uint32_t from, std::uint32_t to) {
    positions_[to] = positions_[from];
    rotations_[to] = rotations_[from];
    scales_.set(to, scale(from));
    worlds_[to] = worlds_[from];
    slots_[to] = slots_[from];

    owners_[to] = owners_[from];
    owner_of(to).node_ = to;
}

[[TROUPE_NEVER_INLINE]] void Transforms::compact() {
    std::vector<std::uint32_t> moved_to(size());
    std::uint32_t count = 1;
    for (std::uint32_t node = 1; node < size(); ++node) {
        const Mark was = std::exchange(marks_[node], Mark::clean);
        if (owners_[node] == 0) {
            continue;
        }
        const std::uint32_t to = moved_to[node] = count++;
        const std::uint32_t parent = moved_to[parent_of(node)];
        move_node(node, to);
        parents_[to] = 0;
        set_parent(to, parent);
        if (was == Mark::dirty) {
            mark(to);
        }
    }
    for (std::uint32_t& node : node_of_) {
        node = moved_to[node];
    }
    holes_ = 0;
    // The stamps are not moved, so none may count as fresh.
    edited = !settled();
    resize(count);
}

Affine Transforms::read_frozen(std::uint32_t node) const {
    if (frozen_ == Reads::own_actor) {
        core::refuse_undeclared_read("a world matrix");
    }
    if (node == 0 || slots_[node] != core::updating_slot() || marks_[node] == Mark::clean) {
        return worlds_[node];
    }
    return worlds_[parent_of(node)] * to_affine(positions_[node], rotations_[node], scale(node));
}

void Transforms::refresh(std::uint32_t node) {
    if (edited) {
        edited = false;
        read_early_ = true;
        if (++epoch_ == 0) {
            std::fill(stamps_.begin(), stamps_.end(), epoch_++);
        }
    }
    stamps_.resize(slots_.size());
    chain_.clear();
    for (; node != 0 && stamps_[node] != epoch_; node = parent_of(node)) {
        chain_.push_back(node);
    }
    // An ancestor that an earlier read refreshed may have changed in that refresh.
    bool stale = node != 0;
    for (const std::uint32_t link : std::views::reverse(chain_)) {
        stale = stale || marks_[link] == Mark::dirty;
        if (stale) {
            compute(link, !previous.empty());
        }
        stamps_[link] = epoch_;
    }
}

void Transforms::propagate(std::vector<std::uint32_t>* moved, bool is_jump) {
    close_holes();
    if (settled()) {
        return;
    }
    const bool saves = !is_jump && !previous.empty();
    if (const std::uint32_t rest = follow_marks(moved, saves); rest < size()) {
        sweep(rest, moved, saves);
    }
    std::ranges::fill(block_marks_, Mark::clean);
    edited = false;
    read_early_ = false;
}

std::uint32_t Transforms::follow_marks(std::vector<std::uint32_t>* moved, bool saves) {
    const auto tree = core::tree_links(directory_);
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
            if ((parents_[node] & has_children) != 0 && slots_[node] != core::no_slot) {
                walk_below(tree, slots_[node], mark_child, [&] { return budget < 0; });
                dirty = dirty_bits(marks + start);
            }
            if (--budget < 0) {
                return node;
            }
            compute(node, saves);
            marks_[node] = Mark::clean;
            if (moved != nullptr && slots_[node] != core::no_slot) {
                moved->push_back(slots_[node]);
            }
        }
    }
    return size();
}

void Transforms::sweep(std::uint32_t from, std::vector<std::uint32_t>* moved, bool saves) {
    Nodes nodes{positions, rotations, scale_blocks, parents_.data(), marks, worlds_.data()};
    for (std::uint32_t start = from - (from % block_size); saves && start < size();
         start += block_size) {
        for (std::uint64_t dirty = spread_marks(nodes, std::max(start, from)); dirty != 0;
             dirty &= dirty - 1) {
            const std::uint32_t node = start + std::countr_zero(dirty);
            previous.save(slots_[node], worlds_[node]);
        }
    }
    nodes.marks_are_spread = saves;
    sweep_in_parallel(lane_, nodes, from, size());
    for (std::uint32_t start = from - (from % block_size); moved != nullptr && start < size();
         start += block_size) {
        const std::span<const std::uint32_t> slots{slots_.data() + start, block_size};
        std::uint64_t dirty = dirty_bits(marks + start);
        std::uint32_t holes = 0;
        for (std::uint32_t index = 0; ~dirty == 0 && index < block_size; ++index) {
            holes += slots[index] == core::no_slot ? 1 : 0;
        }
        if (~dirty == 0 && holes == 0) {
            moved->insert(moved->end(), slots.begin(), slots.end());
            continue;
        }
        for (; dirty != 0; dirty &= dirty - 1) {
            if (const std::uint32_t slot = slots[std::countr_zero(dirty)]; slot != core::no_slot) {
                moved->push_back(slot);
            }
        }
    }
    std::fill(marks + from, marks + size(), Mark::clean);
}

const char* Transforms::validate() const {
    const auto tree = core::tree_links(directory_);
    std::size_t holes = 0;
    for (std::uint32_t node = 1; node < size_; ++node) {
        const std::uint32_t slot = slots_[node];
        holes += owners_[node] == 0 ? 1 : 0;
        if (parent_of(node) >= node ||
            (parent_of(node) != 0 && (parents_[parent_of(node)] & has_children) == 0)) {
            return "a node comes before its parent, or its parent is not marked as one";
        }
        if (owners_[node] != 0 && owner_of(node).node_ != node) {
            return "a node's owner points to another node";
        }
        if (marks_[node] == Mark::dirty && block_marks_[node / block_size] == Mark::clean) {
            return "a dirty node lies in a clean block";
        }
        if (slot != core::no_slot &&
            (node_of(slot) != node || parent_of(node) != node_of(tree[slot].parent))) {
            return "a node does not match its actor's place in the tree";
        }
    }
    return holes == holes_ ? nullptr : "the count of holes is wrong";
}

}  // namespace troupe::spatial
