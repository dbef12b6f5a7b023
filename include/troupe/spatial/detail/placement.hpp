#pragma once

// A behaviour's share of its lane's transform arrays. Writes are inline, as they are a few stores.

#include <troupe/core/behaviour.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace troupe::detail {

/// Four floats that the compiler keeps in one SIMD register.
using Row = float __attribute__((vector_size(16)));

/// An enum, because a store through a plain byte would make the compiler reload every pointer.
enum class Mark : std::uint8_t { clean, dirty };

/// What a write touches. `Transforms` owns the arrays, in which node 0 is the identity.
struct LocalPoses {
    static constexpr std::uint32_t block_size = 64;

    /// The fourth number of a position or a scale is unused.
    Row* positions = nullptr;
    Row* rotations = nullptr;
    Row* scales = nullptr;
    Mark* marks = nullptr;
    Mark* block_marks = nullptr;
    /// Since a world matrix was last read.
    bool edited = false;

    void mark(std::uint32_t node) {
        marks[node] = Mark::dirty;
        block_marks[node / block_size] = Mark::dirty;
        edited = true;
    }
};

/// Until it is attached it keeps its pose aside, and the world matrix is the identity.
class Placement {
public:
    Placement() = default;
    Placement(const Placement&) = delete;
    Placement& operator=(const Placement&) = delete;
    ~Placement();

    void attach(const Behaviour& owner);
    [[nodiscard]] glm::mat4 world_matrix() const;

    [[nodiscard]] Row position() const { return poses_ ? poses_->positions[node_] : Row{}; }
    [[nodiscard]] Row rotation() const {
        return poses_ ? poses_->rotations[node_] : Row{0, 0, 0, 1};
    }
    [[nodiscard]] Row scale() const { return poses_ ? poses_->scales[node_] : Row{1, 1, 1, 0}; }

    void write_position(Row position) { edit().positions[node_] = position; }
    void write_scale(Row scale) { edit().scales[node_] = scale; }
    /// `rotation` has unit length.
    void write_rotation(Row rotation) { edit().rotations[node_] = rotation; }
    void write(Row position, Row rotation) {
        const LocalPoses& poses = edit();
        Row* const turned = poses.rotations + node_;
        poses.positions[node_] = position;
        *turned = rotation;
    }

private:
    friend class Transforms;

    LocalPoses& edit() {
        if (poses_ == nullptr) [[unlikely]] {
            keep_aside();
        }
        // Whoever writes one pose often writes those of the behaviours after it in the pool.
        __builtin_prefetch(reinterpret_cast<const std::byte*>(this) + 1536);
        poses_->mark(node_);
        return *poses_;
    }
    void keep_aside();

    LocalPoses* poses_ = nullptr;
    /// 0 until it is attached.
    std::uint32_t node_ = 0;
};

}  // namespace troupe::detail
