#pragma once

// One lane's transforms. Each actor with a pose has a node: an index into flat arrays in which a
// parent always comes before its children. Node 0 is the identity, and the parent of the roots.
//
// A write marks its node and that node's block of 64. `propagate` visits the marks in order and
// marks their children. When there are many marks, it sweeps the rest of the arrays instead. A read
// before propagation computes one chain of ancestors and leaves the marks alone.
//
// A node that would come before its parent moves to the end. The holes are closed in bulk.

#include "base/dirty_set.hpp"
#include "base/growing_array.hpp"
#include "core/tree_hooks.hpp"
#include "kernel.hpp"
#include "previous_worlds.hpp"
#include "scales.hpp"

#include <vector>

namespace troupe::spatial {

class TROUPE_API Transforms : public LocalPoses {
public:
    explicit Transforms(detail::Anchor& lane);
    Transforms(const Transforms&) = delete;
    Transforms& operator=(const Transforms&) = delete;

    void created(std::span<const std::uint32_t> slots, std::uint32_t parent) {
        if (directory_.slots > node_of_.size()) [[unlikely]] {
            grow_slots(directory_.slots);
        }
        const std::uint32_t above = node_of(parent);
        for (const std::uint32_t slot : slots) {
            node_of_[slot] = above;
        }
    }
    /// Call this after the actor has changed its parent.
    void relinked(std::uint32_t slot);
    void add(ext::TransformNode& owner, std::uint32_t slot, const Behaviour& source,
             const LocalPose& pose);
    /// Removes the actor's pose if that behaviour provided it. The behaviour has not stopped yet,
    /// so it keeps its node until `vacate`.
    void withdraw(std::uint32_t slot, const Behaviour& source);
    void set_scale(std::uint32_t node, Float4 scale) { scales_.set(node, scale); }
    /// Frees a node. Its children must be gone, or be about to be removed or reparented.
    void vacate(std::uint32_t node);

    /// The node of the nearest actor with a pose, from this one upward.
    [[nodiscard]] std::uint32_t node_of(std::uint32_t slot) const {
        return slot < node_of_.size() ? node_of_[slot] : 0;
    }
    /// `no_slot` for node 0 and for holes.
    [[nodiscard]] std::uint32_t slot_at(std::uint32_t node) const { return slots_[node]; }
    [[nodiscard]] bool has_pose(std::uint32_t slot) const { return slots_[node_of(slot)] == slot; }
    [[nodiscard]] std::uint32_t size() const { return size_; }

    [[nodiscard]] bool settled() const { return !edited && !read_early_; }
    const Affine& world(std::uint32_t node) {
        if (!settled()) {
            refresh(node);
        }
        return worlds_[node];
    }

    /// Like `world`, but a parallel update may call it too.
    Affine read(std::uint32_t node) { return frozen_ ? read_frozen(node) : world(node); }
    /// While parallel updates run, the world matrices stay as they were, and only an update's own
    /// node follows its writes. An empty argument ends that.
    void freeze(std::optional<Reads> reads) { frozen_ = reads; }

    /// Visits the world matrix of each slot. The transforms must be settled.
    void each_world(std::span<const std::uint32_t> slots, const auto& visit) const {
        const std::span nodes{node_of_.data(), node_of_.size()};
        const Affine* const worlds = worlds_.data();
        for (const std::uint32_t slot : slots) {
            const Affine* const world = worlds + (slot < nodes.size() ? nodes[slot] : 0);
            // The slots mostly come in the order of their nodes.
            TROUPE_PREFETCH(reinterpret_cast<const std::byte*>(world) + 6144);
            visit(*world);
        }
    }

    /// Brings every world matrix up to date. Adds the slots of the poses that it touched to
    /// `moved`, if given. A jump leaves `previous` to the caller.
    void propagate(std::vector<std::uint32_t>* moved, bool is_jump = false);

    /// For `TROUPE_VALIDATE`: checks the order of the nodes, and that they match the tree of
    /// actors.
    [[nodiscard]] const char* validate() const;

    /// The slots whose pose has moved, been added or been removed, for the proximity index.
    base::DirtySet relocated;
    /// Empty until something draws.
    PreviousWorlds previous;

private:
    /// A `TransformNode` lies inside a behaviour, so its address fits in the same 32 bits.
    using OwnerRef = detail::BehaviourRef;

    [[nodiscard]] ext::TransformNode& owner_of(std::uint32_t node) const {
        return *reinterpret_cast<ext::TransformNode*>(
            detail::resolve(directory_.chunks, owners_[node]));
    }
    void rebind_below(std::uint32_t slot);
    std::uint32_t append(OwnerRef owner, std::uint32_t slot, const LocalPose& pose);
    void set_parent(std::uint32_t node, std::uint32_t parent);
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t node) const {
        return parents_[node] & ~has_children;
    }
    void move_node(std::uint32_t from, std::uint32_t to);
    bool rebind(std::span<const core::TreeLinks> tree, std::uint32_t slot);
    void grow_slots(std::uint32_t slot);
    void resize(std::size_t size);
    /// Compaction visits every node and slot, so it waits until there are enough holes to pay for
    /// that.
    void close_holes() {
        if (holes_ >= block_size && holes_ * 4 >= size() && holes_ * 32 >= node_of_.size())
            [[unlikely]] {
            compact();
        }
    }
    void compact();

    [[nodiscard]] Affine read_frozen(std::uint32_t node) const;
    void refresh(std::uint32_t node);
    void compute(std::uint32_t node, bool saves) {
        if (saves) {
            previous.save(slots_[node], worlds_[node]);
        }
        worlds_[node] =
            worlds_[parent_of(node)] * to_affine(positions_[node], rotations_[node], scale(node));
    }
    /// Returns the node from which the rest must be swept, or `size()` if no sweep is needed.
    std::uint32_t follow_marks(std::vector<std::uint32_t>* moved, bool saves);
    void sweep(std::uint32_t from, std::vector<std::uint32_t>* moved, bool saves);

    detail::Anchor& lane_;
    const detail::Directory& directory_;
    /// By slot.
    base::GrowingArray<std::uint32_t> node_of_;

    /// By node, in whole blocks.
    std::uint32_t size_ = 0;
    base::GrowingArray<Float4> positions_;
    base::GrowingArray<Float4> rotations_;
    Scales scales_;
    base::GrowingArray<Affine> worlds_;
    base::GrowingArray<std::uint32_t> parents_;
    base::GrowingArray<std::uint32_t> slots_;
    /// 0 for a hole.
    base::GrowingArray<OwnerRef> owners_;
    std::vector<Mark> marks_;
    std::vector<Mark> block_marks_;
    std::size_t holes_ = 0;

    /// A node whose stamp is `epoch_` was refreshed after the last write. The array is empty until
    /// a world matrix is read before propagation.
    base::GrowingArray<std::uint32_t> stamps_;
    std::uint32_t epoch_ = 0;
    bool read_early_ = false;
    std::optional<Reads> frozen_;
    std::vector<std::uint32_t> chain_;
};

}  // namespace troupe::spatial
