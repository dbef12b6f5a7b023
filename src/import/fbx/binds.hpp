#pragma once

#include "fbx/objects.hpp"

namespace troupe::import {

/// Gives each bone the bind matrix that its FBX file holds. Assimp 5.4 computes a different matrix,
/// which is right only for a mesh that was bound at the origin. The scene's pivots must be folded.
void correct_binds(const aiScene& scene, const FbxObjects& objects);

}  // namespace troupe::import
