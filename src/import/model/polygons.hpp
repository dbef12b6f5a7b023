#pragma once

#include <troupe/core/compiler.hpp>

#include <assimp/mesh.h>
#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace troupe::import {

/// Triangulates a polygon, convex or not. Returns three indices into `points` for each triangle.
[[nodiscard]] TROUPE_API std::vector<unsigned> cut_polygon(std::span<const glm::dvec3> points);

/// Assimp drops the rest of a polygon in which it finds no ear, and from 5.3 on that includes valid
/// polygons with holes. If the triangulated `mesh` has lost any of its `polygons`, this
/// triangulates them again.
void restore_polygons(aiMesh& mesh, const std::vector<aiFace>& polygons);

}  // namespace troupe::import
