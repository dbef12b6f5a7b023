#include "drivers/graphics/classic_material.hpp"

#include "drivers/graphics/pictures.hpp"

#include <fmt/core.h>

#include <cmath>

namespace troupe::import {
namespace {

using Map = std::optional<TextureUse>;

/// Combines two maps. The result is laid out like `first`, or like `second` if there is no `first`.
/// `purpose` identifies the rule in the cache key.
TextureUse merge(const Map& first, const Map& second, const std::string& purpose,
                 Textures& textures, const PixelRule& rule) {
    const auto key = [](const Map& map) { return map ? std::to_string(map->texture) : ""; };
    const auto picture = [&](const Map& map) { return map ? &textures[map->texture] : nullptr; };
    TextureUse merged = first ? *first : *second;
    merged.texture = textures.made(fmt::format("{}\n{}\n{}", purpose, key(first), key(second)),
                                   [&] { return combine(picture(first), picture(second), rule); });
    return merged;
}

void convert_opacity(const ClassicMaterial& classic, Textures& textures, MaterialData& material) {
    // Exporters disagree on whether 0 or 1 is opaque. Nobody exports an invisible material, so both
    // count as opaque.
    if (classic.opacity > 0 && classic.opacity < 1) {
        material.base_color.a = classic.opacity;
        material.alpha_mode = AlphaMode::blend;
    }
    const Map map = textures.unless_missing(classic.opacity_map);
    const Map& color = material.base_color_texture;
    const bool by_alpha = map && has_alpha(textures[map->texture]);
    if (!map || (!by_alpha && color && color->texture == map->texture)) {
        return;
    }
    const bool inverted = by_alpha ? classic.alpha_is_clear : classic.white_is_clear;
    material.base_color_texture =
        merge(color, map, fmt::format("opacity {}", inverted), textures,
              [&](const glm::vec4& shade, const glm::vec4& cover) {
                  const float level = by_alpha ? cover.a : (cover.r + cover.g + cover.b) / 3;
                  return glm::vec4{glm::vec3{shade}, inverted ? 1 - level : level};
              });
    if (material.alpha_mode == AlphaMode::opaque) {
        const bool cutout = is_cutout(textures[material.base_color_texture->texture]);
        material.alpha_mode = cutout ? AlphaMode::mask : AlphaMode::blend;
    }
}

void convert_finish(const ClassicMaterial& classic, Textures& textures, MaterialData& material) {
    const Map roughness = textures.unless_missing(classic.roughness_map);
    const Map metallic = textures.unless_missing(classic.metallic_map);
    material.roughness = roughness ? 1 : std::clamp(classic.roughness, 0.0F, 1.0F);
    material.metallic = metallic ? 1 : std::clamp(classic.metallic, 0.0F, 1.0F);
    if (roughness || metallic) {
        material.metallic_roughness_texture =
            merge(roughness, metallic, "finish", textures,
                  [](const glm::vec4& a, const glm::vec4& b) { return glm::vec4{1, a.g, b.b, 1}; });
    }
}

Map normal_map_of(Map bump, Textures& textures) {
    if (bump && !is_normal_map(textures[bump->texture])) {
        const std::uint32_t heights = bump->texture;
        bump->texture = textures.made(fmt::format("normals\n{}", heights),
                                      [&] { return normals_from_heights(textures[heights]); });
    }
    return bump;
}

}  // namespace

float roughness_of(float shininess, const glm::vec3& specular) {
    return shininess > 0 && specular != glm::vec3{0} ? std::pow(2 / (shininess + 2), 0.25F) : 1;
}

float blender_roughness(float shininess, float smoothest) {
    return 1 - std::sqrt(std::clamp(shininess / smoothest, 0.0F, 1.0F));
}

glm::mat3x2 tiling(const glm::vec2& repeats, const glm::vec2& offset, float radians) {
    const glm::vec2 across = repeats.x * glm::vec2{std::cos(radians), std::sin(radians)};
    const glm::vec2 up = repeats.y * glm::vec2{-std::sin(radians), std::cos(radians)};
    return {across.x, -across.y, -up.x, up.y, up.x + offset.x, 1 - up.y - offset.y};
}

MaterialData to_metallic_roughness(const ClassicMaterial& classic, Textures& textures) {
    MaterialData material{
        .base_color = {classic.diffuse_map ? glm::vec3{1} : classic.diffuse, 1},
        .base_color_texture = classic.diffuse_map,
        .double_sided = classic.double_sided,
        .unlit = classic.unlit,
        .normal_texture = normal_map_of(textures.unless_missing(classic.bump_map), textures),
        .normal_scale = classic.bump_scale,
        .occlusion_texture = textures.unless_missing(classic.occlusion_map),
        .emissive = classic.emission_map ? glm::vec3{1} : classic.emission,
        .emissive_texture = classic.emission_map};
    for (const std::string& kind : classic.other_maps) {
        textures.warn(fmt::format("its {} maps are left out", kind));
    }
    convert_opacity(classic, textures, material);
    convert_finish(classic, textures, material);
    return material;
}

}  // namespace troupe::import
