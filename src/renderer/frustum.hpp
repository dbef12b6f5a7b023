#pragma once

#include "eyes.hpp"
#include "visuals/bounds.hpp"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <array>

namespace troupe::renderer {

/// The part of the world that either eye can see.
class Frustum {
public:
    explicit Frustum(const Eyes& eyes) {
        for (const Eye& eye : eyes.each()) {
            const glm::mat4 world_to_clip = eye.projection * glm::inverse(eye.pose);
            Planes& planes = eyes_[count_++];
            for (int side = 0; side < 6; ++side) {
                const glm::vec4 axis = glm::row(world_to_clip, side / 2);
                planes[side] = glm::row(world_to_clip, 3) + (side % 2 == 0 ? axis : -axis);
            }
        }
    }

    /// Never false for a visible box. False for a box whose centre is NaN.
    [[nodiscard]] bool may_see(const visuals::Extent& box) const {
        return within(eyes_[0], box) || (count_ == 2 && within(eyes_[1], box));
    }

    /// Whether the first eye sees all of the box.
    [[nodiscard]] bool holds(const visuals::Extent& box) const {
        visuals::Extent inside_out = box;
        inside_out.half_size = -box.half_size;
        return within(eyes_[0], inside_out);
    }

    /// Each eye's planes, which face inwards.
    using Planes = std::array<glm::vec4, 6>;
    [[nodiscard]] const std::array<Planes, 2>& planes() const { return eyes_; }
    [[nodiscard]] int eye_count() const { return static_cast<int>(count_); }

    bool operator==(const Frustum&) const = default;

private:
    static bool within(const Planes& planes, const visuals::Extent& box) {
        return std::ranges::all_of(planes, [&box](const glm::vec4& plane) {
            const glm::vec3 inward{plane};
            return glm::dot(inward, box.centre) + glm::dot(glm::abs(inward), box.half_size) >=
                   -plane.w;
        });
    }

    std::array<Planes, 2> eyes_{};
    std::size_t count_ = 0;
};

}  // namespace troupe::renderer
