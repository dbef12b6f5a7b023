#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/visuals/draw_list.hpp>

#include <atomic>
#include <cstring>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>

namespace troupe::visuals {

/// Keeps instances in their batches from frame to frame, so that the cost of a frame is
/// proportional to what changed.
class Batcher {
public:
    /// A stable handle on an instance. 0 means none.
    using InstanceId = std::uint32_t;

    /// What the instances of a batch share.
    struct Key {
        const ModelData* model = nullptr;
        const DrawMaterial* material = nullptr;
        std::uint32_t part = 0;
        std::uint32_t joint_count = 0;
        std::uint32_t weight_count = 0;
        DrawState state{};

        bool operator==(const Key&) const = default;
    };

    explicit Batcher(std::vector<DrawBatch>& batches) : batches_{batches} {}

    /// The key must name that model and material.
    [[nodiscard]] InstanceId add(const Key& key, const std::shared_ptr<const ModelData>& model,
                                 const std::shared_ptr<const DrawMaterial>& material);
    void remove(InstanceId instance_id);

    [[nodiscard]] const Key& key_of(InstanceId instance_id) const {
        return places_[instance_id].group->key;
    }
    [[nodiscard]] DrawIndex index_of(InstanceId instance_id) const {
        return {static_cast<std::uint32_t>(places_[instance_id].group->batch),
                places_[instance_id].index};
    }

    void write(InstanceId instance_id, const DrawInstance& instance) {
        const auto [group, index] = places_[instance_id];
        if (DrawInstance& kept = batches_[group->batch].instances[index]; kept != instance) {
            kept = instance;
            group->mark(index);
        }
    }
    /// Leaves the rest of the instance as it is, and leaves alone one that its joints place.
    /// Returns false, and changes nothing, if the mirroring calls for another batch. Threads may
    /// call this for different instances at once.
    [[nodiscard, TROUPE_ALWAYS_INLINE]] bool move(InstanceId instance_id, const glm::mat4x3& world,
                                                  bool mirrored) {
        const auto [group, index] = places_[instance_id];
        if (group->key.joint_count != 0 || group->key.state.mirrored != mirrored) [[unlikely]] {
            return group->key.joint_count != 0;
        }
        DrawInstance* const kept = group->instances + index;
        // Actors that were made one after another often move one after another.
        TROUPE_PREFETCH_TO_WRITE(reinterpret_cast<const std::byte*>(kept) + 512);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant.
        if (std::memcmp(&kept->world, &world, sizeof(world)) != 0) {
            kept->world = world;
            group->mark(index);
        }
        return true;
    }
    /// The numbers of joints and weights must match the instance's key.
    void write(InstanceId instance_id, std::span<const glm::mat4x3> joints,
               std::span<const float> weights);

    /// Ends the frame. Gives a new revision to each batch that changed, and drops the empty
    /// batches.
    void finish();

private:
    /// The bookkeeping for one batch.
    struct Group {
        Key key{};
        std::size_t batch = 0;
        /// The batch's own.
        DrawInstance* instances = nullptr;
        std::vector<InstanceId> instance_ids{};
        /// For each instance, whether it has changed in this frame.
        std::vector<std::uint8_t> marked{};
        bool has_marks = false;

        [[TROUPE_ALWAYS_INLINE]] void mark(std::uint32_t index) {
            marked[index] = 1;
            if (const std::atomic_ref shared{has_marks}; !shared.load(std::memory_order_relaxed)) {
                shared.store(true, std::memory_order_relaxed);
            }
        }
    };
    struct Place {
        Group* group = nullptr;
        std::uint32_t index = 0;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    static void revise(Group& group, DrawBatch& batch);

    std::vector<DrawBatch>& batches_;
    std::unordered_map<Key, Group, Hash> groups_;
    /// In the batches' order.
    std::vector<Group*> order_;
    /// Indexed by `InstanceId`.
    std::vector<Place> places_{1};
    std::vector<InstanceId> free_ids_;
};

}  // namespace troupe::visuals
