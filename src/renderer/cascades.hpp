#pragma once

#include "eyes.hpp"
#include "visuals/bounds.hpp"

namespace troupe::renderer {

/// The axes of a view that looks along a light's direction.
[[nodiscard]] glm::mat3 facing_along(glm::vec3 direction);

/// A cube of the world, oriented to face the sun. One layer of the shadow map holds its shadows.
struct Cascade {
    /// At the cube's centre, looking along the light's direction.
    glm::mat4 pose{1};
    float radius = 1;

    /// `reach` is how far the view extends towards the sun, in radii.
    [[nodiscard]] glm::mat4 projection(float reach = 1) const;
};

/// Returns the sharpest cascade first. Cascades move by whole texels and take only a few sizes, so
/// that shadow edges hold still while the eyes move.
[[nodiscard]] std::vector<Cascade> plan_cascades(const Eyes& eyes, glm::vec3 light_direction,
                                                 const visuals::Bounds& lit, float distance);

}  // namespace troupe::renderer
