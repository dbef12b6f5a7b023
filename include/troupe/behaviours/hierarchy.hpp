#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/transform_node.hpp>

#include <cmath>

namespace troupe {

/// Gives an actor a pose relative to its parent. The world matrix is the parent's world matrix
/// times the local matrix, which scales, then rotates, then translates. An actor without
/// `Hierarchy` passes its parent's matrix through.
///
/// Setters throw `Error`, and change nothing, for a number that is not finite.
class TROUPE_API Hierarchy : public Behaviour {
public:
    static void describe(BehaviourType<Hierarchy>& type);

    [[nodiscard]] glm::vec3 position() const { return vector_in(transform_.position()); }
    [[nodiscard]] glm::quat rotation() const {
        const ext::Float4 q = transform_.rotation();
        return {q[3], q[0], q[1], q[2]};
    }
    [[nodiscard]] glm::vec3 scale() const { return vector_in(transform_.scale()); }

    void set_position(glm::vec3 position) {
        transform_.write_position(finite(position, "position"));
    }

    /// The rotation is normalised, so it must not be all zeros.
    void set_rotation(glm::quat rotation) { transform_.write_rotation(unit(rotation)); }

    /// Zero and negative factors work.
    void set_scale(glm::vec3 scale) { transform_.write_scale(finite(scale, "scale")); }

    /// Sets the position and the rotation for the cost of one write.
    void set_pose(glm::vec3 position, glm::quat rotation) {
        const ext::Float4 p{position.x, position.y, position.z, 0};
        const ext::Float4 q{rotation.x, rotation.y, rotation.z, rotation.w};
        // One test for both, since a position that is not finite makes the sum NaN.
        if (std::abs(sum_of((q * q) + (p * 0)) - 1) < near_enough) [[likely]] {
            transform_.write(p, q);
        } else {
            set_doubtful_pose(p, q);
        }
    }

    /// Always up to date, even immediately after a change.
    [[nodiscard]] glm::mat4 world_matrix() const { return transform_.world_matrix(); }
    [[nodiscard]] glm::vec3 world_position() const { return world_matrix()[3]; }
    /// The local rotation combined with the rotation of the parent's world matrix.
    [[nodiscard]] glm::quat world_rotation() const;

    /// If the parent's scale is zero, no local position would work, so the position is left
    /// unchanged.
    void set_world_position(glm::vec3 position);
    void set_world_rotation(glm::quat rotation);

private:
    void attach() { transform_.attach(*this); }

    /// A rotation this close to unit length is not renormalised, so a saved rotation loads exactly.
    static constexpr float near_enough = 1e-6F;

    static glm::vec3 vector_in(ext::Float4 row) { return {row[0], row[1], row[2]}; }
    static float sum_of(ext::Float4 row) {
        row += ext::Float4{row[2], row[3], row[0], row[1]};
        return row[0] + row[1];
    }

    static ext::Float4 finite(glm::vec3 v, const char* property) {
        const ext::Float4 row{v.x, v.y, v.z, 0};
        if (!detail::is_finite(row)) [[unlikely]] {
            refuse(property);
        }
        return row;
    }

    static ext::Float4 unit(glm::quat rotation) {
        const ext::Float4 q{rotation.x, rotation.y, rotation.z, rotation.w};
        return std::abs(sum_of(q * q) - 1) < near_enough ? q : normalized(q);
    }

    void set_doubtful_pose(ext::Float4 position, ext::Float4 rotation);
    static ext::Float4 normalized(ext::Float4 q);
    [[noreturn]] static void refuse(const char* property);

    ext::TransformNode transform_;
};

}  // namespace troupe
