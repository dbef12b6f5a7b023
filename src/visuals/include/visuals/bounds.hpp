#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/visuals/draw_list.hpp>

#include <glm/common.hpp>

#include <cmath>
#include <limits>

namespace troupe::visuals {

struct Extent;

/// An axis-aligned box, which starts empty.
struct TROUPE_API Bounds {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Extent& box);
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 centre() const { return min / 2.0F + max / 2.0F; }
    [[nodiscard]] glm::vec3 half_size() const { return max / 2.0F - min / 2.0F; }
};

[[nodiscard]] TROUPE_API Bounds bounds_of(const MeshData& mesh);

/// The exact bounds of the meshes, after the matrix. It visits the vertices of every instance that
/// could widen them.
[[nodiscard]] TROUPE_API Bounds bounds_of(const DrawList& list,
                                          const glm::mat3& axes = glm::mat3{1});

/// An axis-aligned box, in the form that is quickest to transform and to test against a plane.
struct Extent {
    glm::vec3 centre{0};
    glm::vec3 half_size{0};

    Extent() = default;
    explicit Extent(const Bounds& bounds) {
        if (!bounds.empty()) {
            centre = bounds.centre();
            half_size = bounds.half_size();
        }
    }

    [[nodiscard]] Extent grown(float margin) const {
        Extent result = *this;
        result.half_size += margin;
        return result;
    }

    /// The smallest extent that holds this one after the transform.
    [[nodiscard, TROUPE_ALWAYS_INLINE]] Extent moved(const glm::mat4x3& world) const {
        // glm::abs branches on each sign.
        const auto size = [](const glm::vec3& axis) {
            return glm::vec3{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)};
        };
        Extent result;
        result.centre = world[0] * centre.x + world[1] * centre.y + world[2] * centre.z + world[3];
        result.half_size = size(world[0]) * half_size.x + size(world[1]) * half_size.y +
                           size(world[2]) * half_size.z;
        return result;
    }
};

inline void Bounds::add(const Extent& box) {
    min = glm::min(min, box.centre - box.half_size);
    max = glm::max(max, box.centre + box.half_size);
}

}  // namespace troupe::visuals
