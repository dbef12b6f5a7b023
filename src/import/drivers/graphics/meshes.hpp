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
    /// The faces to keep: 3 for triangles, 2 for lines and 1 for points.
    unsigned corners = 3;
};

/// Whether any face with that many corners has a usable normal.
[[nodiscard]] bool has_normals(const aiMesh& mesh, unsigned corners);

/// Joins equal vertices. Where the file gives no usable normal, a triangle is flat.
[[nodiscard]] MeshData convert_mesh(const aiMesh& mesh, const MeshOptions& options);

}  // namespace troupe::import
