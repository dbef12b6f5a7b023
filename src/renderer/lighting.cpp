#include "lighting.hpp"

#include "bindings.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace troupe::renderer {
namespace {

/// Up to this many lamps, visiting them all is as quick as finding a pixel's cluster.
constexpr std::size_t most_unclustered = 8;
constexpr std::size_t most_clustered = 4096;
/// A lamp with no range is taken to end where it is this faint, and this much fainter than at
/// one metre, since many dim lamps may add up.
constexpr float faintest = 1.0F / 256;
/// With no light of its own, a list is lit by this much of the studio, on top of its ambient light.
constexpr float studio_light = 0.36F;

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
    glm::vec2 error_ramp{0};
    glm::vec2 slicing{0};
    std::int32_t directional_count = 0;
    std::int32_t shadowed_lamp_count = 0;
    float bloom_threshold = 1;
    alignas(16) std::array<glm::mat4, max_cascades> to_cascade{};
    std::array<glm::mat4, DrawEffects::most_lamp_shadows> lamp_views{};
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

void keep_strongest(std::vector<DrawLight>& lights, std::size_t count, glm::vec3 point) {
    if (lights.size() > count) {
        std::ranges::stable_sort(lights, std::greater{}, [point](const DrawLight& light) {
            return strength_at(point, light);
        });
        lights.resize(count);
    }
}

float reach_of(const DrawLight& lamp, const DrawList& list) {
    const float peak = std::max({lamp.color.r, lamp.color.g, lamp.color.b}) * list.exposure;
    return lamp.range > 0 ? lamp.range : std::sqrt(std::clamp(peak, 1.0F, 1e10F) / faintest);
}

/// The centre and the radius of a sphere that holds all of a lamp's light.
glm::vec4 sphere_of(const DrawLight& lamp, float reach) {
    const float cosine = std::cos(glm::radians(lamp.cone_degrees / 2));
    if (lamp.kind != LightKind::spot || cosine < 0.5F) {
        return {lamp.position, reach};
    }
    const float radius = reach / (2 * cosine);
    return {lamp.position + lamp.direction * radius, radius};
}

bool reaches(const Frustum& frustum, glm::vec4 sphere) {
    visuals::Extent box;
    box.centre = sphere;
    return frustum.may_see(box.grown(sphere.w));
}

DrawLight over_the_shoulder(const Eyes& eyes) {
    return {.color = glm::vec3{0.5F},
            .direction = glm::normalize(glm::mat3{eyes.pose()} * glm::vec3{0.45F, -0.55F, -0.7F})};
}

}  // namespace

void Lighting::choose(const DrawList& list, const Eyes& eyes, const Sight& sight) {
    chosen_.clear();
    clustered_.clear();
    if (has_no_light(list)) {
        chosen_.push_back(over_the_shoulder(eyes));
    }
    std::vector<DrawLight> lamps;
    for (const DrawLight& light : list.lights) {
        if (strength_at(eyes.centre(), light) > 0) {
            (light.kind == LightKind::directional ? chosen_ : lamps).push_back(light);
        }
    }
    const auto sun = std::ranges::find_if(chosen_, &DrawLight::shadows);
    std::rotate(chosen_.begin(), sun, sun == chosen_.end() ? sun : sun + 1);
    chosen_.resize(std::min(chosen_.size(), max_lights));
    directional_count_ = chosen_.size();

    choose_shadowed(list, sight, lamps);
    // A lamp with no range lights everything exactly, while there is room for all such lamps.
    const auto has_range = [](const DrawLight& lamp) { return lamp.range > 0; };
    const std::size_t room = max_lights - chosen_.size();
    const bool all_fit = lamps.size() <= std::min(room, most_unclustered);
    const bool endless_fit = lamps.size() - std::ranges::count_if(lamps, has_range) <= room;
    std::erase_if(lamps, [&](const DrawLight& lamp) {
        const bool is_everywhere = all_fit || (endless_fit && !has_range(lamp));
        if (is_everywhere) {
            chosen_.push_back(lamp);
        }
        return is_everywhere;
    });
    choose_clustered(list, sight, std::move(lamps));
}

void Lighting::choose_shadowed(const DrawList& list, const Sight& sight,
                               std::vector<DrawLight>& lamps) {
    lamp_shadows_.clear();
    const std::size_t most =
        std::min<std::size_t>(std::min(list.effects.lamp_shadows, DrawEffects::most_lamp_shadows),
                              max_lights - chosen_.size());
    if (most == 0) {
        return;
    }
    std::vector<std::size_t> wanting;
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        if (lamps[index].shadows &&
            reaches(sight.frustum, sphere_of(lamps[index], reach_of(lamps[index], list)))) {
            wanting.push_back(index);
        }
    }
    std::ranges::stable_sort(wanting, std::greater{}, [&](std::size_t index) {
        return strength_at(sight.eye, lamps[index]);
    });
    wanting.resize(std::min(wanting.size(), most));
    // In the list's order, a lamp keeps its layers while the eyes move.
    std::ranges::sort(wanting);
    std::size_t layer = 0;
    for (const std::size_t index : wanting) {
        chosen_.push_back(lamps[index]);
        layer += lamp_shadows_.emplace_back(lamps[index], reach_of(lamps[index], list), layer)
                     .layer_count();
    }
    for (const std::size_t index : std::views::reverse(wanting)) {
        lamps.erase(lamps.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void Lighting::choose_clustered(const DrawList& list, const Sight& sight,
                                std::vector<DrawLight> lamps) {
    for (DrawLight& lamp : lamps) {
        lamp.range = reach_of(lamp, list);
        if (reaches(sight.frustum, sphere_of(lamp, lamp.range))) {
            clustered_.push_back(lamp);
        }
    }
    keep_strongest(clustered_, most_clustered, sight.eye);
}

const DrawLight* Lighting::sun() const {
    return directional_count_ > 0 && chosen_.front().shadows ? chosen_.data() : nullptr;
}

std::size_t Lighting::bind_clusters(const Eyes& eyes) {
    std::vector<PackedLight> packed;
    std::vector<glm::vec4> spheres;
    for (const DrawLight& lamp : clustered_) {
        packed.push_back(pack(lamp, eyes.centre()));
        spheres.push_back(sphere_of(lamp, lamp.range) - glm::vec4{eyes.centre(), 0});
    }
    const std::size_t bytes = lamps_.fill(packed, GL_RGBA32F);
    bind_texture(lamps_unit, GL_TEXTURE_BUFFER, lamps_.texture());
    return bytes + clusters_.fill(spheres, eyes);
}

std::size_t Lighting::bind(const DrawList& list, const Eyes& eyes, const Sight& sight,
                           std::span<const Cascade> cascades) {
    const std::size_t bytes = has_clusters() ? bind_clusters(eyes) : 0;
    Block block{.ambient = list.sky ? glm::vec3{list.sky->light}
                                    : list.ambient + (has_no_light(list) ? studio_light : 0),
                .light_count = static_cast<std::int32_t>(chosen_.size()),
                .exposure = list.exposure,
                .tone_mapping = static_cast<std::int32_t>(list.tone_mapping),
                .seconds = static_cast<float>(list.seconds),
                .cascade_count = static_cast<std::int32_t>(cascades.size()),
                .error_ramp = sight.error_ramp,
                .slicing = clusters_.slicing(),
                .directional_count = static_cast<std::int32_t>(directional_count_),
                .shadowed_lamp_count = static_cast<std::int32_t>(lamp_shadows_.size()),
                .bloom_threshold = list.effects.bloom_threshold};
    std::ranges::transform(lamp_shadows_, block.lamp_views.begin(), &LampShadow::packed);
    if (list.fog) {
        const bool shows_sky = list.sky && list.sky->shown;
        block.fog_color = list.fog->color.value_or(shows_sky ? list.sky->horizon : list.background);
        block.fog_ramp =
            glm::vec2{1, -list.fog->from} / std::max(list.fog->to - list.fog->from, 1e-4F);
    }
    for (std::size_t index = 0; index < cascades.size(); ++index) {
        const Eyes sun{View{cascades[index].pose, cascades[index].projection()}};
        block.shadow_texels.at(index) = 2 * cascades[index].radius / shadow_size;
        block.to_cascade.at(index) = glm::translate(sun.to_clip(0), eyes.centre() - sun.centre());
    }
    std::ranges::transform(chosen_, block.lights.begin(),
                           [&eyes](const DrawLight& light) { return pack(light, eyes.centre()); });
    glBindBufferBase(GL_UNIFORM_BUFFER, lighting_block, buffer_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    return bytes;
}

}  // namespace troupe::renderer
