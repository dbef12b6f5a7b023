#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

namespace troupe::import {

/// A material as every format but glTF 2 has it: Phong's model, with a few later additions. Colours
/// are linear, and a map takes the place of its colour or number.
struct ClassicMaterial {
    glm::vec3 diffuse{1};
    std::optional<TextureUse> diffuse_map{};
    glm::vec3 emission{0};
    std::optional<TextureUse> emission_map{};
    bool unlit = false;
    bool double_sided = false;

    float opacity = 1;
    /// Its alpha counts if it has any, and otherwise its grey.
    std::optional<TextureUse> opacity_map{};
    bool alpha_is_clear = false;
    bool white_is_clear = false;

    float roughness = 1;
    std::optional<TextureUse> roughness_map{};
    float metallic = 0;
    std::optional<TextureUse> metallic_map{};
    std::optional<TextureUse> occlusion_map{};

    /// Of normals or of heights.
    std::optional<TextureUse> bump_map{};
    float bump_scale = 1;

    /// The kinds of map that it has and that nothing above stands for, such as "specular".
    std::vector<std::string> other_maps{};
};

/// The roughness whose highlight is as wide as Blinn's for that exponent; 1 where there is none.
[[nodiscard]] float roughness_of(float shininess, const glm::vec3& specular);

/// A `TextureUse::transform`, for coordinates that count from the bottom of the picture. They are
/// scaled, turned anticlockwise and then moved.
[[nodiscard]] glm::mat3x2 tiling(const glm::vec2& repeats, const glm::vec2& offset,
                                 float radians = 0);

/// Blender writes a roughness of 0 as the shininess `smoothest`, and one of 1 as 0.
[[nodiscard]] float blender_roughness(float shininess, float smoothest);

/// Warns of the maps that it leaves out.
[[nodiscard]] MaterialData to_metallic_roughness(const ClassicMaterial& classic,
                                                 Textures& textures);

}  // namespace troupe::import
