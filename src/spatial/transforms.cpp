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

void Transforms::add(Placement& owner, std::uint32_t slot, const Behaviour& giver) {
    givers_.resize(node_of_.size());
    givers_[slot] = &giver;
    const auto tree = families(lane_);
    parents_[append(owner, slot, {})] = node_of(tree[slot].parent);
    walk_below(tree, slot, [&](std::uint32_t below) { return rebind(tree, below); });
    close_holes();
}

void Transforms::take_back(std::uint32_t slot, const Behaviour& giver) {
    if (has_pose(slot) && givers_[slot] == &giver) {
        slots_[node_of_[slot]] = no_slot;
        relocated.add(slot);
        relinked(slot);
    }
}

std::uint32_t Transforms::append(Placement& owner, std::uint32_t slot, Affine local) {
    const std::uint32_t node = size();
    resize(node + 1);
    edit(node) = local;
    slots_[node] = slot;
    owners_[node] = &owner;
    node_of_[slot] = node;
    owner.poses_ = this;
    owner.node_ = node;
    return node;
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
        parents_[node] = above;
        edit(node);
        return false;
    }
    parents_[append(*owners_[node], slot, locals_[node])] = above;
    vacate(node);
    return true;
}

void Transforms::resize(std::size_t size) {
    locals_.resize(size);
    worlds_.resize(size);
    parents_.resize(size);
    slots_.resize(size, no_slot);
    owners_.resize(size);
    stamps_.resize(size);
    block_marks_.resize((size + block_size - 1) / block_size);
    marks_.resize(block_marks_.size() * block_size);
    locals = locals_.data();
    marks = marks_.data();
    block_marks = block_marks_.data();
}

void Transforms::close_holes() {
    // It passes over every node and slot, so it waits until the holes have paid for that.
    if (holes_ < block_size || holes_ * 2 < size() || holes_ * 32 < node_of_.size()) {
        return;
    }
    std::vector<std::uint32_t> moved_to(size());
    std::uint32_t count = 1;
    for (std::uint32_t node = 1; node < size(); ++node) {
        const Mark mark = std::exchange(marks_[node], Mark::clean);
        if (owners_[node] == nullptr) {
            continue;
        }
        const std::uint32_t to = count++;
        moved_to[node] = to;
        locals_[to] = locals_[node];
        worlds_[to] = worlds_[node];
        parents_[to] = moved_to[parents_[node]];
        slots_[to] = slots_[node];
        stamps_[to] = stamps_[node];
        owners_[to] = owners_[node];
        owners_[to]->node_ = to;
        if (mark == Mark::dirty) {
            edit(to);
        }
    }
    for (std::uint32_t& node : node_of_) {
        node = moved_to[node];
    }
    holes_ = 0;
    resize(count);
}

}  // namespace troupe::detail
