#pragma once

// The result of applying a `Material` behaviour to a mesh's own material.

#include <troupe/assets/model_data.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

/// A user's GLSL, which defines `void shade(inout Surface surface)`.
struct DrawShader {
    std::string file{};
    std::string source{};
};

struct DrawMaterial {
    /// The maps in `data` index `textures` below, rather than a model's textures.
    MaterialData data{};
    std::vector<std::shared_ptr<const TextureData>> textures{};
    std::shared_ptr<const DrawShader> shader{};
    /// Each uniform of the shader uses as many of the four numbers as its type has.
    std::map<std::string, glm::vec4> uniforms{};

    bool operator==(const DrawMaterial&) const = default;
};

}  // namespace troupe
