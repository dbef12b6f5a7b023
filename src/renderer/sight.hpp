#pragma once

#include "frustum.hpp"
#include "model_cache.hpp"

namespace troupe::renderer {

/// What a pass can see, and how closely. Both eyes share one, so they see the same levels of
/// detail.
struct Sight {
    /// A level of detail may be off by `pixels` in the eyes' framebuffer.
    Sight(const Eyes& eyes, float pixels) : frustum{eyes}, eye{eyes.centre()} {
        const glm::mat4& projection = eyes.each()[0].projection;
        const float size =
            2 * pixels / std::abs(projection[1][1] * static_cast<float>(eyes.framebuffer().size.y));
        error_ramp = projection[3][3] == 0 ? glm::vec2{size, 0} : glm::vec2{0, size};
    }

    /// The coarsest level that is good enough for an instance with that box and that largest scale.
    [[nodiscard]] std::size_t level_for(std::span<const GpuMesh::Level> levels,
                                        const visuals::Extent& box, float scale) const {
        const float distance =
            glm::length(glm::max(glm::abs(box.centre - eye) - box.half_size, 0.0F));
        const float allowed = glm::dot(error_ramp, {distance, 1});
        std::size_t level = 0;
        while (level + 1 < levels.size() && levels[level + 1].error * scale < allowed) {
            ++level;
        }
        return level;
    }

    bool operator==(const Sight&) const = default;

    Frustum frustum;
    glm::vec3 eye;
    /// Dotted with (distance, 1), it gives the error that is allowed, in metres.
    glm::vec2 error_ramp{0};
};

}  // namespace troupe::renderer
