#pragma once

#include <troupe/assets/model_data.hpp>

#include "drivers/graphics/converted_material.hpp"
#include "source/source_scene.hpp"

#include <assimp/mesh.h>
#include <glm/mat3x3.hpp>

namespace troupe::import {

struct MeshOptions {
    glm::mat3 to_metres{1};
    UvSets uv_sets{};
    Format format = Format::other;
};

[[nodiscard]] bool has_triangles(const aiMesh& mesh);

/// Keeps the triangles and joins equal vertices. Where the file gives no usable normal, the
/// triangle is flat.
[[nodiscard]] MeshData convert_mesh(const aiMesh& mesh, const MeshOptions& options);

}  // namespace troupe::import
