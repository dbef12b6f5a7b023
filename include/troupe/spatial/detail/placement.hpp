#pragma once

// A behaviour's share of its lane's transform arrays. Writes are inline, as they are a few stores.

#include <troupe/core/behaviour.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace troupe::detail {

/// Four floats that the compiler keeps in one SIMD register.
using Row = float __attribute__((vector_size(16)));

/// The top three rows of a matrix whose last is (0, 0, 0, 1).
struct Affine {
    std::array<Row, 3> rows{Row{1, 0, 0, 0}, Row{0, 1, 0, 0}, Row{0, 0, 1, 0}};
};

/// An enum, because a store through a plain byte would make the compiler reload every pointer.
enum class Mark : std::uint8_t { clean, dirty };

/// What a write touches. `Transforms` owns the arrays.
struct LocalPoses {
    static constexpr std::uint32_t block_size = 64;

    Affine* locals = nullptr;
    Mark* marks = nullptr;
    Mark* block_marks = nullptr;
    /// Since a world matrix was last read.
    bool edited = false;

    Affine& edit(std::uint32_t node) {
        marks[node] = Mark::dirty;
        block_marks[node / block_size] = Mark::dirty;
        edited = true;
        return locals[node];
    }
};

/// Until it is attached, writes do nothing and the world matrix is the identity.
class Placement {
public:
    Placement() = default;
    Placement(const Placement&) = delete;
    Placement& operator=(const Placement&) = delete;
    ~Placement();

    void attach(const Behaviour& owner);
    [[nodiscard]] glm::mat4 world_matrix() const;

    void write(const glm::vec3& position) {
        if (poses_ != nullptr) {
            Affine& local = poses_->edit(node_);
            local.rows[0][3] = position.x;
            local.rows[1][3] = position.y;
            local.rows[2][3] = position.z;
        }
    }

    /// `q` has unit length.
    void write(const glm::vec3& position, const glm::quat& q, const glm::vec3& scale) {
        if (poses_ != nullptr) {
            const float x = q.x + q.x;
            const float y = q.y + q.y;
            const float z = q.z + q.z;
            const Row factors{scale.x, scale.y, scale.z, 1};
            const Row top{1 - (y * q.y + z * q.z), x * q.y - z * q.w, x * q.z + y * q.w,
                          position.x};
            const Row mid{x * q.y + z * q.w, 1 - (x * q.x + z * q.z), y * q.z - x * q.w,
                          position.y};
            const Row low{x * q.z - y * q.w, y * q.z + x * q.w, 1 - (x * q.x + y * q.y),
                          position.z};
            poses_->edit(node_).rows = {top * factors, mid * factors, low * factors};
        }
    }

private:
    friend class Transforms;

    LocalPoses* poses_ = nullptr;
    std::uint32_t node_ = 0;
};

}  // namespace troupe::detail
