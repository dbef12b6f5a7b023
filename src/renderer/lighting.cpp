#include "lighting.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::renderer {
namespace {

/// These two mirror the block `Lighting` in surface.frag.glsl.
struct PackedLight {
    glm::vec4 place{0};
    glm::vec4 color{0};
    glm::vec4 cone{0, 0, 0, 1};
};
struct Block {
    glm::vec3 ambient{0};
    std::int32_t light_count = 0;
    std::array<PackedLight, Lighting::max_lights> lights{};
};

/// How much of a spot's opening is at full strength.
constexpr float cone_core = 0.8F;

PackedLight pack(const DrawLight& light, glm::vec3 eye) {
    PackedLight packed{.place = light.kind == LightKind::directional
                                    ? glm::vec4{-light.direction, 0}
                                    : glm::vec4{light.position - eye, 1},
                       .color = {light.color, 0}};
    if (light.kind == LightKind::spot) {
        const float half_angle = glm::radians(light.cone_degrees / 2);
        const float rim = std::cos(half_angle);
        const float width = std::max(std::cos(half_angle * cone_core) - rim, 1e-6F);
        packed.cone = glm::vec4{-light.direction, -rim} / width;
    }
    return packed;
}

float strength_at(glm::vec3 point, const DrawLight& light) {
    const glm::vec3 offset = light.position - point;
    const float spread = light.kind == LightKind::directional ? 1 : glm::dot(offset, offset);
    return (light.color.r + light.color.g + light.color.b) / std::max(spread, 1.0F);
}

DrawLight over_the_shoulder(const Eyes& eyes) {
    return {.color = glm::vec3{0.85F},
            .direction = glm::normalize(glm::mat3{eyes.pose()} * glm::vec3{0.45F, -0.55F, -0.7F})};
}

}  // namespace

void Lighting::bind(const DrawList& list, const Eyes& eyes) {
    choose(list, eyes);
    Block block{.ambient = list.ambient, .light_count = static_cast<std::int32_t>(chosen_.size())};
    std::ranges::transform(chosen_, block.lights.begin(),
                           [&eyes](const DrawLight& light) { return pack(light, eyes.centre()); });
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

void Lighting::choose(const DrawList& list, const Eyes& eyes) {
    const auto strength = [&eyes](const DrawLight& light) {
        return strength_at(eyes.centre(), light);
    };
    chosen_ = list.lights;
    if (chosen_.empty()) {
        chosen_.push_back(over_the_shoulder(eyes));
    }
    std::erase_if(chosen_, [&](const DrawLight& light) { return !(strength(light) > 0); });
    if (chosen_.size() > max_lights) {
        std::ranges::nth_element(chosen_, chosen_.begin() + max_lights, std::greater{}, strength);
        chosen_.resize(max_lights);
    }
}

}  // namespace troupe::renderer
