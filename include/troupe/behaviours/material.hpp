#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/ext/appearance_source.hpp>
#include <troupe/ext/material_override.hpp>
#include <troupe/ext/settings.hpp>

namespace troupe {

/// glTF's metallic-roughness model. Each number multiplies its texture, and is 1 or white if
/// only the texture is given.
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
        std::map<std::string, glm::vec4> uniforms{};
    };

    void attach() { appearance_.attach(*this); }
    [[nodiscard]] Files load(const MaterialSettings& wanted) const;
    void give();

    Files files_;
    std::unique_ptr<ext::MaterialOverride> override_;
    ext::AppearanceSource appearance_;
};

}  // namespace troupe
