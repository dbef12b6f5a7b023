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

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct Vertex {
    glm::vec3 position{0};
    /// Of unit length.
    glm::vec3 normal{0, 1, 0};
    /// (0, 0) is the first pixel of a texture, at its top left. Textures repeat.
    glm::vec2 uv{0};
    /// Linear. It multiplies the material's base colour.
    glm::vec4 color{1};
};

/// Triangles of one material, counter-clockwise when seen from the front.
struct MeshData {
    std::vector<Vertex> vertices;
    /// Three for each triangle.
    std::vector<std::uint32_t> indices;
    /// An index into `ModelData::materials`.
    std::uint32_t material = 0;
};

/// A decoded picture, at least one pixel wide and high.
struct TextureData {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Red, green, blue and straight alpha, a byte each, top row first. Colours are sRGB.
    std::vector<std::uint8_t> pixels;
};

/// What a material's alpha does: nothing, cut holes below `alpha_cutoff`, or blend.
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct MaterialData {
    /// Linear, with straight alpha. It multiplies the texture.
    glm::vec4 base_color{1};
    /// An index into `ModelData::textures`.
    std::optional<std::uint32_t> base_color_texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
};

struct ModelData {
    /// One actor in the scene format, whose children are the model's nodes.
    std::string prefab;
    /// The names of that actor's children.
    std::vector<std::string> top_nodes;
    std::vector<MeshData> meshes;
    std::vector<MaterialData> materials;
    std::vector<TextureData> textures;
};

}  // namespace troupe
