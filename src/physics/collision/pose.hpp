#pragma once

// Poses and motions in double precision, which a 1 cm body on a 100 m floor needs.

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::physics {

using Vec = glm::dvec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline double squared(const Vec& v) {
    return glm::dot(v, v);
}

/// `v` normalised, or `otherwise` if `v` has no direction.
inline Vec unit_or(const Vec& v, const Vec& otherwise) {
    const double size = squared(v);
    return size > 1e-60 ? v / std::sqrt(size) : otherwise;
}

/// An arbitrary unit vector perpendicular to the unit vector `v`.
inline Vec across(const Vec& v) {
    return glm::normalize(std::abs(v.x) < 0.6 ? Vec{0, v.z, -v.y} : Vec{-v.z, 0, v.x});
}

/// The rotation whose axis is `turn`, and whose angle in radians is the length of `turn`.
inline glm::dquat rotation_by(const Vec& turn) {
    const double angle = glm::length(turn);
    return angle > 0 ? glm::angleAxis(angle, turn / angle) : glm::dquat{1, 0, 0, 0};
}

struct Pose {
    Vec position{0};
    glm::dmat3 axes{1};

    [[nodiscard]] Vec operator*(const Vec& point) const { return position + (axes * point); }
    [[nodiscard]] Pose operator*(const Pose& inner) const {
        return {*this * inner.position, axes * inner.axes};
    }
    [[nodiscard]] Pose inverse() const { return {-position * axes, glm::transpose(axes)}; }
};

/// An axis-aligned box. It is empty by default.
struct Bounds {
    Vec low{infinity};
    Vec high{-infinity};

    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] Bounds widened(const Vec& by) const { return {low - by, high + by}; }
    /// The bounds of this box as it is swept by `travel`.
    [[nodiscard]] Bounds along(const Vec& travel) const {
        return {low + glm::min(travel, Vec{0}), high + glm::max(travel, Vec{0})};
    }
    [[nodiscard]] bool meets(const Bounds& other) const {
        return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&
               other.low.x <= high.x && other.low.y <= high.y && other.low.z <= high.z;
    }
    /// The bounds of this box after it is transformed by `pose`.
    [[nodiscard]] Bounds at(const Pose& pose) const {
        const Vec half = (high - low) / 2.0;
        const Vec middle = pose * (low + half);
        return Bounds{middle, middle}.widened((glm::abs(pose.axes[0]) * half.x) +
                                              (glm::abs(pose.axes[1]) * half.y) +
                                              (glm::abs(pose.axes[2]) * half.z));
    }
};

/// A body's motion over one step, at a constant rate. Times are fractions of the step, from 0 to 1.
struct Motion {
    Pose start{};
    Vec travel{0};
    /// A rotation vector, about the position of `start`.
    Vec turn{0};

    [[nodiscard]] bool is_still() const { return travel == Vec{0} && turn == Vec{0}; }
    [[nodiscard]] Vec position_at(double time) const { return start.position + (travel * time); }
    [[nodiscard]] Pose at(double time) const {
        return {position_at(time), time == 0 || turn == Vec{0}
                                       ? start.axes
                                       : glm::mat3_cast(rotation_by(turn * time)) * start.axes};
    }

    /// The shortest motion from one pose to the other.
    [[nodiscard]] static Motion between(const Pose& from, const Pose& to) {
        Motion motion{from, to.position - from.position};
        if (from.axes != to.axes) {
            const glm::dquat by = glm::quat_cast(to.axes * glm::transpose(from.axes));
            const Vec axis = Vec{by.x, by.y, by.z} * std::copysign(1.0, by.w);
            motion.turn =
                unit_or(axis, Vec{0}) * 2.0 * std::atan2(glm::length(axis), std::abs(by.w));
        }
        return motion;
    }
};

}  // namespace troupe::physics
