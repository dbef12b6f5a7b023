#include "lighting.hpp"

#include "bindings.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::renderer {
namespace {

/// These two mirror `t_Lighting` in lighting.glsl.
struct PackedLight {
    glm::vec4 place{0};
    glm::vec4 color{0};
    glm::vec4 cone{0, 0, 0, 1};
};
struct Block {
    glm::vec3 ambient{0};
    std::int32_t light_count = 0;
    glm::vec3 fog_color{0};
    float exposure = 1;
    glm::vec2 fog_ramp{0};
    std::int32_t tone_mapping = 0;
    float seconds = 0;
    std::array<float, max_cascades> shadow_texels{};
    std::int32_t cascade_count = 0;
    std::array<glm::mat4, max_cascades> to_cascade{};
    std::array<PackedLight, max_lights> lights{};
};

PackedLight pack(const DrawLight& light, glm::vec3 eye) {
    PackedLight packed{.place = light.kind == LightKind::directional
                                    ? glm::vec4{-light.direction, 0}
                                    : glm::vec4{light.position - eye, 1},
                       .color = {light.color, 0}};
    if (light.kind != LightKind::directional && light.range > 0) {
        packed.color.w = 1 / (light.range * light.range);
    }
    if (light.kind == LightKind::spot) {
        const float half_angle = glm::radians(light.cone_degrees / 2);
        const float rim = std::cos(half_angle);
        const float width = std::max(std::cos(half_angle * (1 - light.cone_softness)) - rim, 1e-6F);
        packed.cone = glm::vec4{-light.direction, -rim} / width;
    }
    return packed;
}

float strength_at(glm::vec3 point, const DrawLight& light) {
    const glm::vec3 offset = light.position - point;
    const float spread = light.kind == LightKind::directional ? 1 : glm::dot(offset, offset);
    return (light.color.r + light.color.g + light.color.b) / std::max(spread, 1.0F);
}

/// The sun ranks highest, whatever its strength. Other directional lights come next, and then
/// lamps.
int rank_of(const DrawLight& light) {
    return light.kind == LightKind::directional ? 1 + static_cast<int>(light.shadows) : 0;
}

DrawLight over_the_shoulder(const Eyes& eyes) {
    return {.color = glm::vec3{0.85F},
            .direction = glm::normalize(glm::mat3{eyes.pose()} * glm::vec3{0.45F, -0.55F, -0.7F})};
}

}  // namespace

void Lighting::choose(const DrawList& list, const Eyes& eyes) {
    const auto strength = [&eyes](const DrawLight& light) {
        return strength_at(eyes.centre(), light);
    };
    chosen_ = list.lights;
    if (chosen_.empty() && !list.sky) {
        chosen_.push_back(over_the_shoulder(eyes));
    }
    std::erase_if(chosen_, [&](const DrawLight& light) { return !(strength(light) > 0); });
    if (chosen_.empty()) {
        return;
    }
    std::iter_swap(chosen_.begin(), std::ranges::max_element(chosen_, {}, rank_of));
    if (chosen_.size() > max_lights) {
        const auto others = chosen_.begin() + (rank_of(chosen_.front()) > 0 ? 1 : 0);
        std::ranges::nth_element(others, chosen_.begin() + max_lights, chosen_.end(),
                                 std::greater{}, strength);
        chosen_.resize(max_lights);
    }
}

const DrawLight* Lighting::sun() const {
    return !chosen_.empty() && rank_of(chosen_.front()) > 1 ? chosen_.data() : nullptr;
}

void Lighting::bind(const DrawList& list, const Eyes& eyes,
                    std::span<const Cascade> cascades) const {
    Block block{.ambient = list.sky ? glm::vec3{list.sky->light} : list.ambient,
                .light_count = static_cast<std::int32_t>(chosen_.size()),
                .exposure = list.exposure,
                .tone_mapping = static_cast<std::int32_t>(list.tone_mapping),
                .seconds = static_cast<float>(list.seconds),
                .cascade_count = static_cast<std::int32_t>(cascades.size())};
    if (list.fog) {
        const bool shows_sky = list.sky && list.sky->shown;
        block.fog_color = list.fog->color.value_or(shows_sky ? list.sky->horizon : list.background);
        block.fog_ramp =
            glm::vec2{1, -list.fog->from} / std::max(list.fog->to - list.fog->from, 1e-4F);
    }
    for (std::size_t index = 0; index < cascades.size(); ++index) {
        const Eyes sun = cascades[index].eyes();
        block.shadow_texels.at(index) = 2 * cascades[index].radius / shadow_size;
        block.to_cascade.at(index) = glm::translate(sun.to_clip(0), eyes.centre() - sun.centre());
    }
    std::ranges::transform(chosen_, block.lights.begin(),
                           [&eyes](const DrawLight& light) { return pack(light, eyes.centre()); });
    glBindBufferBase(GL_UNIFORM_BUFFER, lighting_block, buffer_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

}  // namespace troupe::renderer
