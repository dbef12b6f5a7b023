#include "volume.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::interaction {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// The interval of a line that lies inside every shape that it has been clipped to.
struct Stretch {
    glm::dvec3 origin;
    glm::dvec3 direction;
    Entry first{.along = -endless};
    double last = endless;

    void cut(Entry entry, double exit) {
        first = entry.along > first.along ? entry : first;
        last = std::min(last, exit);
    }

    void cut_to_slab(int axis, double half) {
        if (direction[axis] == 0) {
            last = std::abs(origin[axis]) <= half ? last : -endless;
            return;
        }
        glm::dvec3 normal{0};
        normal[axis] = direction[axis] > 0 ? -1 : 1;
        cut({((normal[axis] * half) - origin[axis]) / direction[axis], normal},
            ((-normal[axis] * half) - origin[axis]) / direction[axis]);
    }

    /// Clips to the points that lie within 1 of zero when multiplied by `inverse_radii`.
    void cut_to_round(glm::dvec3 squash) {
        const glm::dvec3 from = origin * squash;
        const glm::dvec3 way = direction * squash;
        const double pace = glm::dot(way, way);
        const double middle = pace > 0 ? -glm::dot(from, way) / pace : 0;
        const glm::dvec3 nearest = from + way * middle;
        const double room = 1 - glm::dot(nearest, nearest);
        if (room < 0) {
            last = -endless;
        } else if (pace > 0) {
            const double half = std::sqrt(room / pace);
            cut({middle - half, (nearest - way * half) * squash}, middle + half);
        }
    }
};

}  // namespace

std::optional<Entry> enter(RayTarget::Kind kind, glm::dvec3 half_size, glm::dvec3 origin,
                           glm::dvec3 direction) {
    Stretch inside{origin, direction};
    const glm::dvec3 squash = 1.0 / glm::max(half_size, glm::dvec3{1e-6});
    switch (kind) {
    case RayTarget::Kind::box:
        for (int axis = 0; axis < 3; ++axis) {
            inside.cut_to_slab(axis, half_size[axis]);
        }
        break;
    case RayTarget::Kind::sphere:
        inside.cut_to_round(squash);
        break;
    case RayTarget::Kind::cylinder:
        inside.cut_to_slab(1, half_size.y);
        inside.cut_to_round({squash.x, 0, squash.z});
        break;
    }
    const bool hits = inside.first.along >= 0 && inside.first.along <= inside.last;
    return hits ? std::optional{inside.first} : std::nullopt;
}

}  // namespace troupe::interaction
