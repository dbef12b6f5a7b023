#pragma once

#include "eyes.hpp"
#include "visuals/bounds.hpp"

namespace troupe::renderer {

/// A cube of the world, turned to face the sun, whose shadows one layer of the map holds.
struct Cascade {
    /// At its middle, looking the way that the light goes.
    glm::mat4 pose{1};
    float radius = 1;

    /// `reach` is how far towards the sun it takes things in, in radii.
    [[nodiscard]] Eyes eyes(Framebuffer framebuffer = {}, float reach = 1) const;

    bool operator==(const Cascade&) const = default;
};

/// The sharpest first. They change in whole texels and in few sizes, so that the edges of shadows
/// hold still while the eyes move.
[[nodiscard]] std::vector<Cascade> plan_cascades(const Eyes& eyes, glm::vec3 light_direction,
                                                 const visuals::Bounds& lit, float distance);

}  // namespace troupe::renderer
