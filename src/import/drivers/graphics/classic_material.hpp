#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

namespace troupe::import {

/// A material as every format except glTF 2 has it: Phong's model, with a few later additions.
/// Colours are linear, and a map replaces the matching colour or number.
struct ClassicMaterial {
    glm::vec3 diffuse{1};
    std::optional<TextureUse> diffuse_map{};
    glm::vec3 emission{0};
    std::optional<TextureUse> emission_map{};
    bool unlit = false;
    bool double_sided = false;

    float opacity = 1;
    /// The map's alpha is used if it has any, and otherwise its grey level.
    std::optional<TextureUse> opacity_map{};
    bool alpha_is_clear = false;
    bool white_is_clear = false;

    float roughness = 1;
    std::optional<TextureUse> roughness_map{};
    float metallic = 0;
    std::optional<TextureUse> metallic_map{};
    std::optional<TextureUse> occlusion_map{};

    /// A normal map or a height map.
    std::optional<TextureUse> bump_map{};
    float bump_scale = 1;

    /// The kinds of map that the material has but no field above can hold, such as "specular".
    std::vector<std::string> other_maps{};
};

/// The roughness whose highlight is as wide as Blinn's for that exponent, or 1 if there is no
/// highlight.
[[nodiscard]] float roughness_of(float shininess, const glm::vec3& specular);

/// A `TextureUse::transform`, for coordinates that count from the bottom of the picture. They are
/// scaled, turned anticlockwise and then moved.
[[nodiscard]] glm::mat3x2 tiling(const glm::vec2& repeats, const glm::vec2& offset,
                                 float radians = 0);

/// Blender writes a roughness of 0 as the shininess `smoothest`, and a roughness of 1 as 0.
[[nodiscard]] float blender_roughness(float shininess, float smoothest);

/// Warns of the maps that it leaves out.
[[nodiscard]] MaterialData to_metallic_roughness(const ClassicMaterial& classic,
                                                 Textures& textures);

}  // namespace troupe::import
