#include "cascades.hpp"

#include "bindings.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe::renderer {
namespace {

/// Each cascade's radius, as a share of the farthest shadow's distance.
constexpr std::array<float, max_cascades> shares{0.06F, 0.2F, 0.65F};
/// How far in front of the eyes a cascade's centre is, in radii.
constexpr float lead = 0.7F;
/// Keeps shadowed objects clear of the rim, where the last cascade fades out.
constexpr float margin = 1.15F;

Cascade around(glm::vec3 middle, float radius, const glm::mat3& facing) {
    constexpr float sizes_per_doubling = 3;
    radius = std::exp2(std::ceil(std::log2(radius) * sizes_per_doubling) / sizes_per_doubling);
    const float stride = 2 * radius / shadow_size * 32;
    Cascade cascade{.pose = facing, .radius = radius};
    cascade.pose[3] = {facing * (glm::round(middle * facing / stride) * stride), 1};
    return cascade;
}

}  // namespace

glm::mat3 facing_along(glm::vec3 direction) {
    const glm::vec3 up = std::abs(direction.y) < 0.99F ? glm::vec3{0, 1, 0} : glm::vec3{1, 0, 0};
    return glm::mat3_cast(glm::quatLookAt(direction, up));
}

glm::mat4 Cascade::projection(float reach) const {
    return glm::ortho(-radius, radius, -radius, radius, -radius * reach, radius);
}

std::vector<Cascade> plan_cascades(const Eyes& eyes, glm::vec3 light_direction,
                                   const visuals::Bounds& lit, float distance) {
    const visuals::Extent all{lit};
    const float all_radius = glm::length(all.half_size);
    if (const bool has_any = all_radius > 0 && distance > 0; !has_any) {
        return {};
    }
    const glm::mat3 facing = facing_along(light_direction);
    const glm::vec3 ahead = -glm::normalize(glm::vec3{eyes.pose()[2]});
    const float farthest =
        std::min(distance, glm::distance(eyes.centre(), all.centre) + all_radius);

    std::vector<Cascade> cascades;
    for (const float share : shares) {
        const float radius = farthest * share;
        if (radius * 1.5F >= all_radius) {
            cascades.push_back(around(all.centre, all_radius * margin, facing));
            break;
        }
        const glm::vec3 middle = eyes.centre() + ahead * (radius * lead);
        if (glm::distance(middle, all.centre) < (2 * radius) + all_radius) {
            cascades.push_back(around(middle, radius, facing));
        }
    }
    return cascades;
}

}  // namespace troupe::renderer
