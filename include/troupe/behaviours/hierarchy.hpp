#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/spatial/detail/placement.hpp>

#include <cmath>

namespace troupe {

/// Gives an actor a pose relative to its parent. Its world matrix is the parent's times the local
/// one, which scales, then rotates, then moves. An actor without it passes its parent's through.
///
/// Setters throw `Error`, and change nothing, for a number that is not finite.
class Hierarchy : public Behaviour {
public:
    static void describe(BehaviourType<Hierarchy>& type);

    [[nodiscard]] glm::vec3 position() const { return position_; }
    [[nodiscard]] glm::quat rotation() const { return rotation_; }
    [[nodiscard]] glm::vec3 scale() const { return scale_; }

    void set_position(glm::vec3 position) {
        position_ = finite(position, "position");
        placement_.write(position);
    }

    /// It is brought to unit length, so it must not be all zeros.
    void set_rotation(glm::quat rotation) { set_pose(position_, rotation); }

    /// Zero and negative factors work.
    void set_scale(glm::vec3 scale);

    /// Sets both for the price of one.
    void set_pose(glm::vec3 position, glm::quat rotation) {
        finite(position, "position");
        rotation_ = unit(rotation);
        position_ = position;
        placement_.write(position, rotation_, scale_);
    }

    /// Right whenever it is read, on the line after a change too.
    [[nodiscard]] glm::mat4 world_matrix() const { return placement_.world_matrix(); }
    [[nodiscard]] glm::vec3 world_position() const { return world_matrix()[3]; }
    /// Its own rotation after that of its parent's world matrix.
    [[nodiscard]] glm::quat world_rotation() const;

    /// Under a parent that is scaled to nothing no position would do, and it stays as it is.
    void set_world_position(glm::vec3 position);
    void set_world_rotation(glm::quat rotation);

private:
    void attach() { placement_.attach(*this); }

    static glm::vec3 finite(glm::vec3 v, const char* property) {
        if (!std::isfinite(v.x) || !std::isfinite(v.y) || !std::isfinite(v.z)) [[unlikely]] {
            refuse(property);
        }
        return v;
    }

    // One that is near enough is kept as it is, so that a saved rotation loads to the same bits.
    static glm::quat unit(glm::quat q) {
        const float square = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
        return std::abs(square - 1) < 1e-6F ? q : normalized(q);
    }

    static glm::quat normalized(glm::quat q);
    [[noreturn]] static void refuse(const char* property);

    detail::Placement placement_;
    glm::vec3 position_{0};
    glm::quat rotation_{1, 0, 0, 0};
    glm::vec3 scale_{1};
};

}  // namespace troupe
