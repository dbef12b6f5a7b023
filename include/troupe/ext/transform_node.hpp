#pragma once

// A behaviour's handle on one node of its lane's transform arrays. Writes are inline, because they
// take only a few stores.

#include <troupe/core/behaviour.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <atomic>
#include <cstdint>
#include <utility>

namespace troupe::spatial {

class Transforms;
using ext::Float4;

/// An enum, because a store through a plain byte would make the compiler reload every pointer.
enum class Mark : std::uint8_t { clean, dirty };

/// The arrays that a write touches. `Transforms` owns them, and node 0 is the identity.
struct LocalPoses {
    static constexpr std::uint32_t block_size = 64;

    /// The fourth number of a position or a scale is unused.
    Float4* positions = nullptr;
    Float4* rotations = nullptr;
    /// By block. The blocks whose scales have all stayed 1 share one array, which is never written.
    Float4** scale_blocks = nullptr;
    Mark* marks = nullptr;
    Mark* block_marks = nullptr;
    /// Whether a pose has been written since a world matrix was last read.
    bool edited = false;

    /// Parallel updates call this for different nodes at once.
    void mark(std::uint32_t node) {
        marks[node] = Mark::dirty;
        raise(block_marks[node / block_size], Mark::dirty);
        raise(edited, true);
    }
    [[nodiscard]] const Float4& scale(std::uint32_t node) const {
        return std::atomic_ref{scale_blocks[node / block_size]}.load(
            std::memory_order_acquire)[node % block_size];
    }

private:
    /// It reads first, so that threads do not take the cache line from one another.
    template <class Flag>
    static void raise(Flag& flag, Flag raised) {
        if (const std::atomic_ref shared{flag}; shared.load(std::memory_order_relaxed) != raised) {
            shared.store(raised, std::memory_order_relaxed);
        }
    }
};

}  // namespace troupe::spatial

namespace troupe::ext {

/// A node must be a member of the behaviour that attaches it. Before `attach`, it keeps its pose in
/// separate storage, and its world matrix is the identity.
class TROUPE_API TransformNode {
public:
    TransformNode() = default;
    TransformNode(const TransformNode&) = delete;
    TransformNode& operator=(const TransformNode&) = delete;
    ~TransformNode();

    void attach(const Behaviour& owner);
    [[nodiscard]] glm::mat4 world_matrix() const;

    [[nodiscard]] Float4 position() const { return poses_ ? poses_->positions[node_] : Float4{}; }
    [[nodiscard]] Float4 rotation() const {
        return poses_ ? poses_->rotations[node_] : Float4{0, 0, 0, 1};
    }
    [[nodiscard]] Float4 scale() const {
        return poses_ ? poses_->scale(node_) : Float4{1, 1, 1, 0};
    }

    void write_position(Float4 position) {
        const auto [poses, node] = edit();
        poses->positions[node] = position;
    }
    void write_scale(Float4 scale);
    /// `rotation` must have unit length.
    void write_rotation(Float4 rotation) {
        const auto [poses, node] = edit();
        poses->rotations[node] = rotation;
    }
    void write(Float4 position, Float4 rotation) {
        const auto [poses, node] = edit();
        Float4* const turned = poses->rotations + node;
        poses->positions[node] = position;
        *turned = rotation;
    }

private:
    friend spatial::Transforms;

    /// Returns copies of the two members, which the compiler would otherwise read again.
    std::pair<spatial::LocalPoses*, std::uint32_t> edit() {
        if (poses_ == nullptr) [[unlikely]] {
            make_detached_pose();
        }
        // Code that writes one pose often goes on to write those of the next behaviours in the
        // pool.
        TROUPE_PREFETCH(reinterpret_cast<const std::byte*>(this) + 1536);
        const std::pair place{poses_, node_};
        place.first->mark(place.second);
        return place;
    }
    void make_detached_pose();

    spatial::LocalPoses* poses_ = nullptr;
    /// 0 until the node is attached.
    std::uint32_t node_ = 0;
    /// The type of the behaviour that attached it.
    std::uint16_t source_ = 0;
};

}  // namespace troupe::ext
