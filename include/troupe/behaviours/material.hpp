#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/ext/appearance_source.hpp>
#include <troupe/ext/material_override.hpp>
#include <troupe/ext/settings.hpp>

namespace troupe {

/// glTF's material model, whose terms `MaterialData` describes. Each number multiplies its texture,
/// and is 1 or white if only the texture is given.
struct MaterialSettings {
    /// The inherited `color` overrides this.
    std::optional<Color> base_color{};
    std::optional<float> metallic{};
    std::optional<float> roughness{};
    std::optional<Color> emissive{};
    float emissive_strength = 1;
    std::optional<AlphaMode> alpha_mode{};
    std::optional<float> alpha_cutoff{};
    std::optional<bool> double_sided{};

    AssetPath base_color_texture{};
    AssetPath metallic_roughness_texture{};
    AssetPath normal_texture{};
    AssetPath occlusion_texture{};
    AssetPath emissive_texture{};
    std::optional<float> normal_scale{};
    std::optional<float> occlusion_strength{};

    /// The next four settings apply to every map, including the mesh's own.
    glm::vec2 tiling{1};
    glm::vec2 offset{0};
    std::optional<TextureWrap> wrap{};
    std::optional<TextureFilter> filter{};

    /// GLSL that defines `void shade(inout Surface surface)`.
    AssetPath shader{};
    /// Numbers, bools, vectors and colours, by the names that the shader declares.
    std::map<std::string, Value> uniforms{};
    /// GLSL that defines `void move(inout Vertex vertex)`.
    AssetPath vertex_shader{};
    /// How many metres `move` may move a vertex. If empty, the meshes are never culled.
    std::optional<float> vertex_reach{};
    /// A `Camera` with a `texture_size`, whose picture is the base colour's map. If `emissive` is
    /// set, the picture is that colour's map too.
    Actor camera{};

    std::optional<float> ior{};
    std::optional<float> specular{};
    std::optional<Color> specular_color{};
    std::optional<float> clearcoat{};
    std::optional<float> clearcoat_roughness{};
    std::optional<Color> sheen_color{};
    std::optional<float> sheen_roughness{};
    std::optional<float> transmission{};
    std::optional<float> thickness{};
    std::optional<Color> attenuation_color{};
    std::optional<float> attenuation_distance{};
    std::optional<float> iridescence{};
    std::optional<float> iridescence_ior{};
    std::optional<glm::vec2> iridescence_thickness{};
    std::optional<float> anisotropy{};
    std::optional<float> anisotropy_degrees{};

    AssetPath transmission_texture{};
    AssetPath thickness_texture{};
    AssetPath sheen_color_texture{};
    AssetPath specular_color_texture{};
    AssetPath clearcoat_texture{};
    AssetPath iridescence_texture{};
    AssetPath iridescence_thickness_texture{};
    AssetPath anisotropy_texture{};
    AssetPath specular_texture{};
    AssetPath clearcoat_normal_texture{};
    AssetPath clearcoat_roughness_texture{};
    AssetPath sheen_roughness_texture{};
};

/// Changes the materials of its actor's `Visual` and of the visuals below it, down to the next
/// `Material`. Settings that are left empty keep each mesh's own values. `enabled` is ignored.
///
///     { "type": "Material", "metallic": 1, "roughness": 0.2, "normal_texture": "dents.png" }
class TROUPE_API Material : public ext::WithSettings<Material, MaterialSettings> {
public:
    static void describe(BehaviourType<Material>& type);

    /// Throws `Error`, and changes nothing, for a file that cannot be loaded or a faulty uniform.
    void set_settings(MaterialSettings settings);

    void start() override;

private:
    /// The loaded data of the files and uniforms that the settings name.
    struct Files {
        std::array<std::shared_ptr<const TextureData>, assets::material_maps.size()> textures{};
        std::shared_ptr<const DrawShader> shader{};
        std::shared_ptr<const DrawShader> vertex_shader{};
        std::map<std::string, glm::vec4> uniforms{};
    };

    static void describe_maps(BehaviourType<Material>& type);
    static void describe_layers(BehaviourType<Material>& type);
    void check(Findings& findings) const;
    void attach() { appearance_.attach(*this); }
    [[nodiscard]] Files load(const MaterialSettings& wanted) const;
    void give();

    Files files_;
    std::unique_ptr<ext::MaterialOverride> override_;
    ext::AppearanceSource appearance_;
};

}  // namespace troupe
