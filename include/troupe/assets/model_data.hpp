/// The plain data of a loaded model, in metres and with Y up.
///
/// A model is a prefab and the meshes that the prefab names. A node that draws something has
///
///     { "type": "Visual", "file": "lamp.dae", "part": 3 }
///
/// where `file` is the model's own file and `part` is an index into `ModelData::meshes`. A node
/// with several meshes has one child for each. The `Assets` subsystem, in
/// <troupe/assets/assets.hpp>, gives the data:
///
///     std::shared_ptr<const ModelData> model = world.subsystem<Assets>().model(file);
///     const MeshData& mesh = model->meshes.at(part);
///     const MaterialData& material = model->materials[mesh.material];
///
/// The data never changes once loaded, so any thread may read it. Every index inside it is in
/// range.
#pragma once

#include <troupe/assets/animation_data.hpp>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct Vertex {
    glm::vec3 position{0};
    /// Of unit length.
    glm::vec3 normal{0, 1, 0};
    /// (0, 0) is the first pixel of a texture, at its top left.
    glm::vec2 uv{0};
    /// Linear. It multiplies the material's base colour.
    glm::vec4 color{1};
};

/// The joints of a skin that move one vertex.
struct Influences {
    /// Indices into the skin's joints. An index whose weight is 0 may be any number.
    glm::u16vec4 joints{0};
    /// A vertex's weights add up to 1, over all its sets.
    glm::vec4 weights{1, 0, 0, 0};
};

/// The offsets that a weight of 1 adds to each vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    /// One for each vertex, or none.
    std::vector<glm::vec3> normals{};
};

/// A simpler form of a mesh, made of some of its vertices.
struct MeshLevel {
    /// Three for each triangle.
    std::vector<std::uint32_t> indices{};
    /// How far its surface may be from the full mesh's, in the mesh's units.
    float error = 0;
};

/// The triangles, lines or points of one material. Only one of those three lists is not empty.
/// Triangles are counter-clockwise when seen from the front.
struct MeshData {
    std::vector<Vertex> vertices{};
    /// Three for each triangle.
    std::vector<std::uint32_t> indices{};
    /// An index into `ModelData::materials`.
    std::uint32_t material = 0;

    // Each of the next three lists is empty, or has one element for each vertex.
    /// As in glTF: xyz is the direction of a normal map's +X, and its +Y is the cross product of
    /// the normal and xyz, times `w` (1 or -1). If empty, tangents are derived from the texture
    /// coordinates.
    std::vector<glm::vec4> tangents{};
    std::vector<glm::vec2> second_uvs{};
    std::vector<Influences> influences{};

    std::vector<MorphTarget> morph_targets{};

    /// Further sets, if more than four joints move some vertex. Each has one element for each
    /// vertex.
    std::vector<std::vector<Influences>> more_influences{};
    /// Two indices for each line, and one for each point.
    std::vector<std::uint32_t> lines{};
    std::vector<std::uint32_t> points{};
    /// The levels of detail. Each has fewer triangles than the last, and no smaller an error.
    std::vector<MeshLevel> levels{};
    /// Empty, or the material for each of `ModelData::variants`.
    std::vector<std::uint32_t> variant_materials{};
};

/// A decoded picture, at least one pixel wide and high.
struct TextureData {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Red, green, blue and straight alpha, a byte each, top row first. Colours are sRGB.
    std::vector<std::uint8_t> pixels{};
    /// The pixels are Radiance RGBE instead. Each linear channel is its byte times 2^(E - 136).
    bool high_range = false;
};

/// What a texture does beyond its edges.
enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

/// How a texture's pixels look from close by: blended, or as squares.
enum class TextureFilter : std::uint8_t { linear, nearest };

/// One map of a material.
struct TextureUse {
    /// An index into `ModelData::textures`.
    std::uint32_t texture = 0;
    /// Reads `MeshData::second_uvs`, if the mesh has them.
    bool second_uv = false;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    TextureFilter filter = TextureFilter::linear;
    bool mipmaps = true;
    /// From a vertex's (u, v, 1) to the texture's coordinates.
    glm::mat3x2 transform{1};

    bool operator==(const TextureUse&) const = default;
};

/// What a material's alpha does: nothing, cut holes below `alpha_cutoff`, or blend.
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness model, with its extensions. Each number multiplies its texture, and
/// colours are linear.
struct MaterialData {
    /// With straight alpha.
    glm::vec4 base_color{1};
    std::optional<TextureUse> base_color_texture{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    /// Draws the base colour without lighting.
    bool unlit = false;

    float metallic = 0;
    float roughness = 0.6F;
    /// Green is roughness, and blue metallic.
    std::optional<TextureUse> metallic_roughness_texture{};
    /// In tangent space, with green towards the top of the picture.
    std::optional<TextureUse> normal_texture{};
    float normal_scale = 1;
    /// Red is the fraction of the ambient light that reaches the surface.
    std::optional<TextureUse> occlusion_texture{};
    float occlusion_strength = 1;
    glm::vec3 emissive{0};
    std::optional<TextureUse> emissive_texture{};

    /// The index of refraction. 0 makes a surface reflect all light, as in glTF.
    float ior = 1.5F;
    /// These scale and tint what a surface that is not metal reflects. Alpha is `specular`.
    float specular = 1;
    std::optional<TextureUse> specular_texture{};
    glm::vec3 specular_color{1};
    std::optional<TextureUse> specular_color_texture{};

    /// A layer of varnish. Red is `clearcoat`, and green its roughness.
    float clearcoat = 0;
    std::optional<TextureUse> clearcoat_texture{};
    float clearcoat_roughness = 0;
    std::optional<TextureUse> clearcoat_roughness_texture{};
    std::optional<TextureUse> clearcoat_normal_texture{};
    float clearcoat_normal_scale = 1;

    /// The soft shine of cloth. Alpha is its roughness.
    glm::vec3 sheen_color{0};
    std::optional<TextureUse> sheen_color_texture{};
    float sheen_roughness = 0;
    std::optional<TextureUse> sheen_roughness_texture{};

    /// The share of light that passes through, in red.
    float transmission = 0;
    std::optional<TextureUse> transmission_texture{};
    /// In the mesh's units, in green. At 0 the surface is a thin wall, which bends no light.
    float thickness = 0;
    std::optional<TextureUse> thickness_texture{};
    /// What white light becomes after that many metres inside. A distance of 0 absorbs nothing.
    glm::vec3 attenuation_color{1};
    float attenuation_distance = 0;

    /// The strength of a thin film's colours, in red.
    float iridescence = 0;
    std::optional<TextureUse> iridescence_texture{};
    float iridescence_ior = 1.3F;
    /// The film's thickness in nanometres, where green is 0 and 1. With no map, the second is used.
    glm::vec2 iridescence_thickness{100, 400};
    std::optional<TextureUse> iridescence_thickness_texture{};

    /// Stretches highlights along the tangent, turned counter-clockwise by the rotation, in
    /// radians. Red and green are a direction, and blue is the strength.
    float anisotropy = 0;
    float anisotropy_rotation = 0;
    std::optional<TextureUse> anisotropy_texture{};

    bool operator==(const MaterialData&) const = default;
};

namespace assets {
/// Every map of a material.
inline constexpr std::array material_maps{
    &MaterialData::base_color_texture,       &MaterialData::metallic_roughness_texture,
    &MaterialData::normal_texture,           &MaterialData::occlusion_texture,
    &MaterialData::emissive_texture,         &MaterialData::transmission_texture,
    &MaterialData::thickness_texture,        &MaterialData::sheen_color_texture,
    &MaterialData::specular_color_texture,   &MaterialData::clearcoat_texture,
    &MaterialData::iridescence_texture,      &MaterialData::iridescence_thickness_texture,
    &MaterialData::anisotropy_texture,       &MaterialData::specular_texture,
    &MaterialData::clearcoat_normal_texture, &MaterialData::clearcoat_roughness_texture,
    &MaterialData::sheen_roughness_texture};
}  // namespace assets

struct ModelData {
    /// One actor in the scene format, whose children are the model's nodes.
    std::string prefab;
    /// The names of that actor's children.
    std::vector<std::string> top_nodes;
    std::vector<MeshData> meshes;
    std::vector<MaterialData> materials;
    std::vector<TextureData> textures;
    std::vector<SkinData> skins{};
    AnimationData animation{};
    /// The names of the sets of materials that the model can wear. Each is unique and not empty.
    std::vector<std::string> variants{};
};

}  // namespace troupe
