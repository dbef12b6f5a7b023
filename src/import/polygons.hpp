#pragma once

#include <assimp/mesh.h>

#include <vector>

namespace troupe::import {

/// Assimp drops the rest of a polygon in which it finds no ear, and from 5.3 on that includes sound
/// ones with holes. If the triangulated `mesh` has lost any of its `polygons`, this cuts them anew.
void restore_polygons(aiMesh& mesh, const std::vector<aiFace>& polygons);

}  // namespace troupe::import
