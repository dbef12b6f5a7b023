#include <troupe/behaviours/material.hpp>

#include "shader_file.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {
namespace {

using ext::Setting;
using Settings = MaterialSettings;
using Textures = std::array<std::shared_ptr<const TextureData>, assets::material_maps.size()>;

/// In the order of `material_maps`.
constexpr std::array texture_files{&Settings::base_color_texture,
                                   &Settings::metallic_roughness_texture, &Settings::normal_texture,
                                   &Settings::occlusion_texture, &Settings::emissive_texture};

void change_numbers(const Settings& settings, MaterialData& data) {
    if (!settings.metallic_roughness_texture.path.empty()) {
        data.metallic = data.roughness = 1;
    }
    if (settings.emissive || !settings.emissive_texture.path.empty()) {
        data.emissive = ext::linear(settings.emissive.value_or(Color{}));
    }
    if (settings.base_color) {
        data.base_color = {ext::linear(*settings.base_color), data.base_color.a};
    }
    data.emissive *= settings.emissive_strength;
    data.metallic = settings.metallic.value_or(data.metallic);
    data.roughness = settings.roughness.value_or(data.roughness);
    data.alpha_mode = settings.alpha_mode.value_or(data.alpha_mode);
    data.alpha_cutoff = settings.alpha_cutoff.value_or(data.alpha_cutoff);
    data.double_sided = settings.double_sided.value_or(data.double_sided);
    data.normal_scale = settings.normal_scale.value_or(data.normal_scale);
    data.occlusion_strength = settings.occlusion_strength.value_or(data.occlusion_strength);
}

void change_maps(const Settings& settings, const Textures& textures, DrawMaterial& material) {
    for (std::size_t map = 0; map < assets::material_maps.size(); ++map) {
        std::optional<TextureUse>& use = material.data.*assets::material_maps.at(map);
        if (textures.at(map)) {
            use = TextureUse{.texture = static_cast<std::uint32_t>(material.textures.size())};
            material.textures.push_back(textures.at(map));
        }
        if (use) {
            use->transform = {use->transform[0] * settings.tiling,
                              use->transform[1] * settings.tiling,
                              use->transform[2] * settings.tiling + settings.offset};
            use->wrap_u = settings.wrap.value_or(use->wrap_u);
            use->wrap_v = settings.wrap.value_or(use->wrap_v);
            use->filter = settings.filter.value_or(use->filter);
        }
    }
}

}  // namespace

void Material::describe(BehaviourType<Material>& type) {
    type.name("Material")
        .doc(
            "Changes the materials of its actor and that actor's descendants. A null field keeps "
            "the mesh's own value.")
        .needs<Visuals>()
        .needs<Assets>()
        .attaches<&Material::attach>();
    add(type, Setting<&Settings::base_color>{}, "base_color",
        {.doc = "The surface's colour; the inherited `color` overrides it"});
    add(type, Setting<&Settings::metallic>{}, "metallic",
        {.doc = "1 for a metal", .min = 0, .max = 1});
    add(type, Setting<&Settings::roughness>{}, "roughness",
        {.doc = "0 for a mirror", .min = 0, .max = 1});
    add(type, Setting<&Settings::emissive>{}, "emissive",
        {.doc = "The colour of the light that the surface gives off"});
    add(type, Setting<&Settings::emissive_strength>{}, "emissive_strength",
        {.doc = "Multiplies the emitted light", .min = 0});
    add(type, Setting<&Settings::alpha_mode>{}, "alpha_mode",
        {.doc = "Whether the base texture's alpha is ignored, cuts holes or blends"});
    add(type, Setting<&Settings::alpha_cutoff>{}, "alpha_cutoff",
        {.doc = "In `mask` mode, pixels with less alpha than this are discarded",
         .min = 0,
         .max = 1});
    add(type, Setting<&Settings::double_sided>{}, "double_sided",
        {.doc = "Whether back faces are drawn too"});
    add(type, Setting<&Settings::base_color_texture>{}, "base_color_texture",
        {.doc = "A picture, in sRGB"});
    add(type, Setting<&Settings::metallic_roughness_texture>{}, "metallic_roughness_texture",
        {.doc = "The green channel is roughness, and the blue channel is metallic"});
    add(type, Setting<&Settings::normal_texture>{}, "normal_texture",
        {.doc = "A normal map in tangent space, with green pointing up"});
    add(type, Setting<&Settings::occlusion_texture>{}, "occlusion_texture",
        {.doc = "The red channel is the fraction of ambient light received"});
    add(type, Setting<&Settings::emissive_texture>{}, "emissive_texture",
        {.doc = "A picture, in sRGB"});
    add(type, Setting<&Settings::normal_scale>{}, "normal_scale",
        {.doc = "Multiplies the strength of the normal map"});
    add(type, Setting<&Settings::occlusion_strength>{}, "occlusion_strength",
        {.doc = "The strength of the occlusion map; 0 ignores the map", .min = 0, .max = 1});
    add(type, Setting<&Settings::tiling>{}, "tiling",
        {.doc = "How many times every texture repeats"});
    add(type, Setting<&Settings::offset>{}, "offset", {.doc = "The UV offset of every texture"});
    add(type, Setting<&Settings::wrap>{}, "wrap",
        {.doc = "How textures are sampled beyond their edges"});
    add(type, Setting<&Settings::filter>{}, "filter",
        {.doc = "The texture filter; `nearest` keeps pixels square"});
    add(type, Setting<&Settings::shader>{}, "shader",
        {.doc = "A GLSL file that defines the function `shade`"});
    add(type, Setting<&Settings::uniforms>{}, "uniforms",
        {.doc = "Values for the shader's uniforms"});
    type.uniform("tiling");
}

void Material::set_settings(Settings settings) {
    files_ = load(settings);
    settings_ = std::move(settings);
    if (override_) {
        give();
    }
}

void Material::start() {
    give();
}

Material::Files Material::load(const Settings& wanted) const {
    Files files = files_;
    for (std::size_t map = 0; map < texture_files.size(); ++map) {
        if (const AssetPath& file = wanted.*texture_files.at(map);
            file != settings_.*texture_files.at(map)) {
            files.textures.at(map) =
                file.path.empty() ? nullptr : world().subsystem<Assets>().texture(file);
        }
    }
    if (wanted.shader != settings_.shader) {
        files.shader =
            wanted.shader.path.empty() ? nullptr : visuals::read_shader(wanted.shader.path);
    }
    if (wanted.uniforms != settings_.uniforms) {
        files.uniforms = visuals::uniforms_for(files.shader.get(), wanted.uniforms);
    }
    return files;
}

void Material::give() {
    // The old override lives until the new one is set, so that the two cannot share an address.
    const auto old = std::exchange(
        override_, std::make_unique<ext::MaterialOverride>([this](DrawMaterial& material) {
            change_numbers(settings_, material.data);
            change_maps(settings_, files_.textures, material);
            material.shader = files_.shader;
            material.uniforms = files_.uniforms;
        }));
    appearance_.set_material_override(override_.get());
}

}  // namespace troupe
