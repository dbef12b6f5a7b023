#pragma once

#include <assimp/scene.h>

#include <string_view>

namespace troupe::import {

/// Gives each bone the bind matrix that its FBX file holds. Assimp 5.4 makes up another, which is
/// right only for a mesh that was bound at the origin. The scene's pivots must be folded.
void correct_binds(const aiScene& scene, std::string_view fbx);

}  // namespace troupe::import
