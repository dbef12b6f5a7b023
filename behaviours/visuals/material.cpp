#include <troupe/behaviours/material.hpp>

#include "shader_file.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/camera.hpp>
#include <troupe/core/findings.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/trigonometric.hpp>

namespace troupe {
namespace {

using ext::Setting;
using Settings = MaterialSettings;
using Textures = std::array<std::shared_ptr<const TextureData>, assets::material_maps.size()>;

/// In the order of `material_maps`.
constexpr std::array texture_files{
    &Settings::base_color_texture,       &Settings::metallic_roughness_texture,
    &Settings::normal_texture,           &Settings::occlusion_texture,
    &Settings::emissive_texture,         &Settings::transmission_texture,
    &Settings::thickness_texture,        &Settings::sheen_color_texture,
    &Settings::specular_color_texture,   &Settings::clearcoat_texture,
    &Settings::iridescence_texture,      &Settings::iridescence_thickness_texture,
    &Settings::anisotropy_texture,       &Settings::specular_texture,
    &Settings::clearcoat_normal_texture, &Settings::clearcoat_roughness_texture,
    &Settings::sheen_roughness_texture};
static_assert(texture_files.size() == assets::material_maps.size());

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

void change_layers(const Settings& settings, MaterialData& data) {
    // A map by itself has its full effect.
    const auto number = [](float& value, std::optional<float> given, const AssetPath& map = {}) {
        value = given.value_or(map.path.empty() ? value : 1);
    };
    const auto color = [](glm::vec3& value, std::optional<Color> given, const AssetPath& map = {}) {
        if (given || !map.path.empty()) {
            value = ext::linear(given.value_or(Color{}));
        }
    };
    number(data.ior, settings.ior);
    number(data.specular, settings.specular, settings.specular_texture);
    number(data.clearcoat, settings.clearcoat, settings.clearcoat_texture);
    number(data.clearcoat_roughness, settings.clearcoat_roughness,
           settings.clearcoat_roughness_texture);
    number(data.transmission, settings.transmission, settings.transmission_texture);
    number(data.thickness, settings.thickness, settings.thickness_texture);
    number(data.iridescence, settings.iridescence, settings.iridescence_texture);
    number(data.anisotropy, settings.anisotropy, settings.anisotropy_texture);
    if (settings.sheen_color && data.sheen_color == glm::vec3{0}) {
        data.sheen_roughness = 0.5F;  // glTF's default of 0 shows next to nothing.
    }
    number(data.sheen_roughness, settings.sheen_roughness, settings.sheen_roughness_texture);
    color(data.specular_color, settings.specular_color, settings.specular_color_texture);
    color(data.sheen_color, settings.sheen_color, settings.sheen_color_texture);
    color(data.attenuation_color, settings.attenuation_color);
    if (settings.attenuation_color && data.attenuation_distance == 0) {
        data.attenuation_distance = 1;
    }
    number(data.attenuation_distance, settings.attenuation_distance);
    number(data.iridescence_ior, settings.iridescence_ior);
    data.iridescence_thickness =
        settings.iridescence_thickness.value_or(data.iridescence_thickness);
    if (settings.anisotropy_degrees) {
        data.anisotropy_rotation = glm::radians(*settings.anisotropy_degrees);
    }
}

void change_maps(const Settings& settings, const Textures& textures, DrawMaterial& material) {
    for (std::size_t map = 0; map < assets::material_maps.size(); ++map) {
        if (textures.at(map)) {
            material.data.*assets::material_maps.at(map) =
                TextureUse{.texture = static_cast<std::uint32_t>(material.textures.size())};
            material.textures.push_back(textures.at(map));
        }
    }
    if (settings.camera.id() != 0) {
        // This shows until the camera has drawn, and once it is gone.
        static const auto black =
            std::make_shared<const TextureData>(TextureData{1, 1, {0, 0, 0, 255}});
        material.camera = settings.camera.id();
        material.data.base_color_texture = {
            .texture = static_cast<std::uint32_t>(material.textures.size()),
            .wrap_u = TextureWrap::clamp,
            .wrap_v = TextureWrap::clamp};
        material.textures.push_back(black);
        if (settings.emissive && settings.emissive_texture.path.empty()) {
            material.data.emissive_texture = material.data.base_color_texture;
        }
    }
    for (const auto map : assets::material_maps) {
        if (std::optional<TextureUse>& use = material.data.*map) {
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
        .attaches<&Material::attach>()
        .checks<&Material::check>();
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
    describe_maps(type);
    add(type, Setting<&Settings::shader>{}, "shader",
        {.doc = "A GLSL file that defines the function `shade`"});
    add(type, Setting<&Settings::vertex_shader>{}, "vertex_shader",
        {.doc = "A GLSL file that defines the function `move`"});
    add(type, Setting<&Settings::vertex_reach>{}, "vertex_reach",
        {.doc = "How many metres `move` may move a vertex; if null, the meshes are never culled",
         .min = 0});
    add(type, Setting<&Settings::uniforms>{}, "uniforms",
        {.doc = "Values for the shaders' uniforms"});
    add(type, Setting<&Settings::camera>{}, "camera",
        {.doc = "A Camera with a `texture_size`, whose picture the surface shows"});
    describe_layers(type);
}

void Material::describe_maps(BehaviourType<Material>& type) {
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
    type.uniform("tiling");
}

void Material::describe_layers(BehaviourType<Material>& type) {
    add(type, Setting<&Settings::ior>{}, "ior",
        {.doc = "The index of refraction: 1.33 for water, 1.5 for glass", .min = 1});
    add(type, Setting<&Settings::specular>{}, "specular",
        {.doc = "Scales what a surface that is not metal reflects", .min = 0, .max = 1});
    add(type, Setting<&Settings::specular_texture>{}, "specular_texture",
        {.doc = "The alpha channel multiplies `specular`"});
    add(type, Setting<&Settings::specular_color>{}, "specular_color",
        {.doc = "Tints what a surface that is not metal reflects"});
    add(type, Setting<&Settings::specular_color_texture>{}, "specular_color_texture",
        {.doc = "A picture, in sRGB"});
    add(type, Setting<&Settings::clearcoat>{}, "clearcoat",
        {.doc = "The strength of a layer of varnish", .min = 0, .max = 1});
    add(type, Setting<&Settings::clearcoat_texture>{}, "clearcoat_texture",
        {.doc = "The red channel multiplies `clearcoat`"});
    add(type, Setting<&Settings::clearcoat_roughness>{}, "clearcoat_roughness",
        {.doc = "The roughness of the varnish", .min = 0, .max = 1});
    add(type, Setting<&Settings::clearcoat_roughness_texture>{}, "clearcoat_roughness_texture",
        {.doc = "The green channel multiplies `clearcoat_roughness`"});
    add(type, Setting<&Settings::clearcoat_normal_texture>{}, "clearcoat_normal_texture",
        {.doc = "A normal map for the varnish"});
    add(type, Setting<&Settings::sheen_color>{}, "sheen_color",
        {.doc = "The colour of the soft shine of cloth"});
    add(type, Setting<&Settings::sheen_color_texture>{}, "sheen_color_texture",
        {.doc = "A picture, in sRGB"});
    add(type, Setting<&Settings::sheen_roughness>{}, "sheen_roughness",
        {.doc = "How far the sheen spreads from the outline", .min = 0, .max = 1});
    add(type, Setting<&Settings::sheen_roughness_texture>{}, "sheen_roughness_texture",
        {.doc = "The alpha channel multiplies `sheen_roughness`"});
    add(type, Setting<&Settings::transmission>{}, "transmission",
        {.doc = "The share of light that passes through, as in glass", .min = 0, .max = 1});
    add(type, Setting<&Settings::transmission_texture>{}, "transmission_texture",
        {.doc = "The red channel multiplies `transmission`"});
    add(type, Setting<&Settings::thickness>{}, "thickness",
        {.doc = "In the mesh's units; 0 is a thin wall, which bends no light", .min = 0});
    add(type, Setting<&Settings::thickness_texture>{}, "thickness_texture",
        {.doc = "The green channel multiplies `thickness`"});
    add(type, Setting<&Settings::attenuation_color>{}, "attenuation_color",
        {.doc = "What white light becomes after `attenuation_distance`"});
    add(type, Setting<&Settings::attenuation_distance>{}, "attenuation_distance",
        {.doc = "In metres; 0 absorbs nothing", .min = 0});
    add(type, Setting<&Settings::iridescence>{}, "iridescence",
        {.doc = "The strength of a thin film's colours", .min = 0, .max = 1});
    add(type, Setting<&Settings::iridescence_texture>{}, "iridescence_texture",
        {.doc = "The red channel multiplies `iridescence`"});
    add(type, Setting<&Settings::iridescence_ior>{}, "iridescence_ior",
        {.doc = "The film's index of refraction", .min = 1});
    add(type, Setting<&Settings::iridescence_thickness>{}, "iridescence_thickness",
        {.doc = "Nanometres, where the map is 0 and 1; with no map, the second is used", .min = 0});
    add(type, Setting<&Settings::iridescence_thickness_texture>{}, "iridescence_thickness_texture",
        {.doc = "The green channel chooses the thickness"});
    add(type, Setting<&Settings::anisotropy>{}, "anisotropy",
        {.doc = "How far highlights are stretched, as on brushed metal", .min = 0, .max = 1});
    add(type, Setting<&Settings::anisotropy_degrees>{}, "anisotropy_degrees",
        {.doc = "Their direction, counter-clockwise from a texture's X"});
    add(type, Setting<&Settings::anisotropy_texture>{}, "anisotropy_texture",
        {.doc = "Red and green are a direction, and blue multiplies `anisotropy`"});
    type.uniform("iridescence_thickness");
}

void Material::check(Findings& findings) const {
    const Camera* camera = settings_.camera ? settings_.camera.get<Camera>() : nullptr;
    if (settings_.camera && (camera == nullptr || !camera->texture_size)) {
        findings.error(settings_.camera.path() + R"( needs a Camera with a "texture_size")",
                       "camera");
    }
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
        files.shader = visuals::read_shader(wanted.shader.path, "shade", "inout Surface surface");
    }
    if (wanted.vertex_shader != settings_.vertex_shader) {
        files.vertex_shader =
            visuals::read_shader(wanted.vertex_shader.path, "move", "inout Vertex vertex");
    }
    if (wanted.uniforms != settings_.uniforms) {
        files.uniforms =
            visuals::uniforms_for({files.shader.get(), files.vertex_shader.get()}, wanted.uniforms);
    }
    return files;
}

void Material::give() {
    // The old override lives until the new one is set, so that the two cannot share an address.
    const auto old = std::exchange(
        override_, std::make_unique<ext::MaterialOverride>([this](DrawMaterial& material) {
            change_numbers(settings_, material.data);
            change_layers(settings_, material.data);
            change_maps(settings_, files_.textures, material);
            material.shader = files_.shader;
            material.vertex_shader = files_.vertex_shader;
            material.vertex_reach = settings_.vertex_reach;
            material.uniforms = files_.uniforms;
        }));
    appearance_.set_material_override(override_.get());
}

}  // namespace troupe
