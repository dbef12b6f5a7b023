#pragma once

// A behaviour's handle on one node of its lane's transform arrays. Writes are inline, because they
// take only a few stores.

#include <troupe/core/behaviour.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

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
    Float4* scales = nullptr;
    Mark* marks = nullptr;
    Mark* block_marks = nullptr;
    /// Whether a pose has been written since a world matrix was last read.
    bool edited = false;

    void mark(std::uint32_t node) {
        marks[node] = Mark::dirty;
        block_marks[node / block_size] = Mark::dirty;
        edited = true;
    }
};

}  // namespace troupe::spatial

namespace troupe::ext {

/// Before `attach`, a node keeps its pose in separate storage, and its world matrix is the
/// identity.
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
        return poses_ ? poses_->scales[node_] : Float4{1, 1, 1, 0};
    }

    void write_position(Float4 position) { edit().positions[node_] = position; }
    void write_scale(Float4 scale) { edit().scales[node_] = scale; }
    /// `rotation` must have unit length.
    void write_rotation(Float4 rotation) { edit().rotations[node_] = rotation; }
    void write(Float4 position, Float4 rotation) {
        const spatial::LocalPoses& poses = edit();
        Float4* const turned = poses.rotations + node_;
        poses.positions[node_] = position;
        *turned = rotation;
    }

private:
    friend spatial::Transforms;

    spatial::LocalPoses& edit() {
        if (poses_ == nullptr) [[unlikely]] {
            make_detached_pose();
        }
        // Code that writes one pose often goes on to write those of the next behaviours in the
        // pool.
        TROUPE_PREFETCH(reinterpret_cast<const std::byte*>(this) + 1536);
        poses_->mark(node_);
        return *poses_;
    }
    void make_detached_pose();

    spatial::LocalPoses* poses_ = nullptr;
    /// 0 until the node is attached.
    std::uint32_t node_ = 0;
};

}  // namespace troupe::ext
