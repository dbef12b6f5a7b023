#pragma once

#include "visuals/bounds.hpp"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <array>

namespace troupe::renderer {

/// The part of the world that a view can see.
class Frustum {
public:
    explicit Frustum(const glm::mat4& world_to_clip) {
        for (int side = 0; side < 6; ++side) {
            const glm::vec4 axis = glm::row(world_to_clip, side / 2);
            planes_[side] = glm::row(world_to_clip, 3) + (side % 2 == 0 ? axis : -axis);
        }
    }

    /// Never false for a box that can be seen. False for one whose centre is not a number.
    [[nodiscard]] bool may_see(const visuals::Extent& box) const {
        return std::ranges::all_of(planes_, [&box](const glm::vec4& plane) {
            const glm::vec3 inward{plane};
            return glm::dot(inward, box.centre) + glm::dot(glm::abs(inward), box.half_size) >=
                   -plane.w;
        });
    }

    bool operator==(const Frustum&) const = default;

private:
    std::array<glm::vec4, 6> planes_{};
};

}  // namespace troupe::renderer
