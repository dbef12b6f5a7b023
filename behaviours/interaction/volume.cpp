#include "volume.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::interaction {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The interval of a line that lies inside every shape that it has been clipped to.
struct Interval {
    glm::dvec3 origin;
    glm::dvec3 direction;
    Entry first{.along = -infinity};
    double last = infinity;

    void clip(Entry entry, double exit) {
        first = entry.along > first.along ? entry : first;
        last = std::min(last, exit);
    }

    void clip_to_slab(int axis, double half) {
        if (direction[axis] == 0) {
            last = std::abs(origin[axis]) <= half ? last : -infinity;
            return;
        }
        glm::dvec3 normal{0};
        normal[axis] = direction[axis] > 0 ? -1 : 1;
        clip({((normal[axis] * half) - origin[axis]) / direction[axis], normal},
             ((-normal[axis] * half) - origin[axis]) / direction[axis]);
    }

    /// Clips to the points that lie within 1 of zero when multiplied by `inverse_radii`.
    void clip_to_ellipsoid(glm::dvec3 inverse_radii) {
        const glm::dvec3 from = origin * inverse_radii;
        const glm::dvec3 way = direction * inverse_radii;
        const double speed_squared = glm::dot(way, way);
        const double middle = speed_squared > 0 ? -glm::dot(from, way) / speed_squared : 0;
        const glm::dvec3 nearest = from + way * middle;
        const double room = 1 - glm::dot(nearest, nearest);
        if (room < 0) {
            last = -infinity;
        } else if (speed_squared > 0) {
            const double half = std::sqrt(room / speed_squared);
            clip({middle - half, (nearest - way * half) * inverse_radii}, middle + half);
        }
    }
};

}  // namespace

std::optional<Entry> enter(RayTarget::Kind kind, glm::dvec3 half_size, glm::dvec3 origin,
                           glm::dvec3 direction) {
    Interval inside{origin, direction};
    const glm::dvec3 inverse_radii = 1.0 / glm::max(half_size, glm::dvec3{1e-6});
    switch (kind) {
    case RayTarget::Kind::box:
        for (int axis = 0; axis < 3; ++axis) {
            inside.clip_to_slab(axis, half_size[axis]);
        }
        break;
    case RayTarget::Kind::sphere:
        inside.clip_to_ellipsoid(inverse_radii);
        break;
    case RayTarget::Kind::cylinder:
        inside.clip_to_slab(1, half_size.y);
        inside.clip_to_ellipsoid({inverse_radii.x, 0, inverse_radii.z});
        break;
    }
    const bool hits = inside.first.along >= 0 && inside.first.along <= inside.last;
    return hits ? std::optional{inside.first} : std::nullopt;
}

}  // namespace troupe::interaction
