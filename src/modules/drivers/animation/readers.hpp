// Each adds a file's skins and morphs to the rig, and then its clips.
#pragma once

#include "rig.hpp"

namespace troupe::import {

void animate_gltf(Rig& rig);
void animate_collada(Rig& rig);
/// FBX, and every other format.
void animate_from_assimp(Rig& rig);

/// For each vertex, with joints counted as the mesh's bones are.
[[nodiscard]] std::vector<std::vector<Weight>> bone_weights(const aiMesh& mesh);

}  // namespace troupe::import
