// Keeps the nodes in step with the tree of actors.

#include "spatial/transforms.hpp"

#include "spatial/walk.hpp"

#include <utility>

namespace troupe::detail {

Transforms::Transforms(Anchor& lane) : lane_{lane}, node_of_(families(lane).size()) {
    resize(1);
}

void Transforms::created(std::uint32_t slot, std::uint32_t parent) {
    if (slot >= node_of_.size()) {
        node_of_.resize(slot + 1);
    }
    node_of_[slot] = node_of(parent);
}

void Transforms::relinked(std::uint32_t slot) {
    const auto tree = families(lane_);
    if (rebind(tree, slot)) {
        walk_below(tree, slot, [&](std::uint32_t below) { return rebind(tree, below); });
    }
    close_holes();
}

void Transforms::add(Placement& owner, std::uint32_t slot, const Behaviour& giver,
                     const LocalPose& pose) {
    givers_.resize(node_of_.size());
    givers_[slot] = Access::type(giver);
    const auto tree = families(lane_);
    set_parent(append(owner, slot, pose), node_of(tree[slot].parent));
    walk_below(tree, slot, [&](std::uint32_t below) { return rebind(tree, below); });
    close_holes();
}

void Transforms::take_back(std::uint32_t slot, const Behaviour& giver) {
    if (has_pose(slot) && givers_[slot] == Access::type(giver)) {
        slots_[node_of_[slot]] = no_slot;
        relocated.add(slot);
        relinked(slot);
    }
}

std::uint32_t Transforms::append(Placement& owner, std::uint32_t slot, const LocalPose& pose) {
    const std::uint32_t node = size_++;
    if (node == slots_.size()) {
        resize(size_);
    }
    mark(node);
    positions_[node] = pose.position;
    rotations_[node] = pose.rotation;
    scales_[node] = pose.scale;
    slots_[node] = slot;
    owners_[node] = &owner;
    node_of_[slot] = node;
    owner.poses_ = this;
    owner.node_ = node;
    return node;
}

void Transforms::set_parent(std::uint32_t node, std::uint32_t parent) {
    parents_[node] = (parents_[node] & has_children) | parent;
    parents_[parent] |= has_children;
}

void Transforms::vacate(std::uint32_t node) {
    if (slots_[node] != no_slot) {
        relocated.add(slots_[node]);
    }
    parents_[node] = 0;
    slots_[node] = no_slot;
    owners_[node] = nullptr;
    ++holes_;
}

// Says whether the actor's children must follow.
bool Transforms::rebind(std::span<const Family> tree, std::uint32_t slot) {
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
    const LocalPose pose{positions_[node], rotations_[node], scales_[node]};
    set_parent(append(*owners_[node], slot, pose), above);
    vacate(node);
    return true;
}

void Transforms::resize(std::size_t size) {
    size_ = static_cast<std::uint32_t>(size);
    block_marks_.resize((size + block_size - 1) / block_size);
    // Cut to the size first, so that the rest of the last block is as new.
    for (const std::size_t length :
         {std::min(size, slots_.size()), block_marks_.size() * block_size}) {
        positions_.resize(length);
        rotations_.resize(length);
        scales_.resize(length);
        worlds_.resize(length);
        parents_.resize(length);
        slots_.resize(length, no_slot);
        owners_.resize(length);
        stamps_.resize(length);
        marks_.resize(length);
    }
    positions = positions_.data();
    rotations = rotations_.data();
    scales = scales_.data();
    marks = marks_.data();
    block_marks = block_marks_.data();
}

void Transforms::move_node(std::uint32_t from, std::uint32_t to) {
    positions_[to] = positions_[from];
    rotations_[to] = rotations_[from];
    scales_[to] = scales_[from];
    worlds_[to] = worlds_[from];
    slots_[to] = slots_[from];
    stamps_[to] = stamps_[from];
    owners_[to] = owners_[from];
    owners_[to]->node_ = to;
}

void Transforms::close_holes() {
    // It passes over every node and slot, so it waits until the holes have paid for that.
    if (holes_ < block_size || holes_ * 2 < size() || holes_ * 32 < node_of_.size()) {
        return;
    }
    std::vector<std::uint32_t> moved_to(size());
    std::uint32_t count = 1;
    for (std::uint32_t node = 1; node < size(); ++node) {
        const Mark was = std::exchange(marks_[node], Mark::clean);
        if (owners_[node] == nullptr) {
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
    resize(count);
}

}  // namespace troupe::detail
