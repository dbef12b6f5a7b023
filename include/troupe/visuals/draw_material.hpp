#pragma once

// The result of applying a `Material` behaviour to a mesh's own material.

#include <troupe/assets/model_data.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

/// A user's GLSL.
struct DrawShader {
    std::string file{};
    std::string source{};
};

struct DrawMaterial {
    /// The maps in `data` index `textures` below, rather than a model's textures.
    MaterialData data{};
    std::vector<std::shared_ptr<const TextureData>> textures{};
    /// Defines `void shade(inout Surface surface)`.
    std::shared_ptr<const DrawShader> shader{};
    /// Each uniform of the shaders uses as many of the four numbers as its type has.
    std::map<std::string, glm::vec4> uniforms{};
    /// Defines `void move(inout Vertex vertex)`.
    std::shared_ptr<const DrawShader> vertex_shader{};
    /// How many metres `move` may move a vertex. If empty, the mesh is never culled.
    std::optional<float> vertex_reach{};
    /// If not 0, the picture of the `DrawTextureCamera` with this id replaces the last texture.
    std::uint64_t camera = 0;

    bool operator==(const DrawMaterial&) const = default;
};

}  // namespace troupe
