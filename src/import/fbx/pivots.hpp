#pragma once

#include <assimp/scene.h>

namespace troupe::import {

/// When Assimp folds an FBX node's pivots into its matrix, it turns the post-rotation the wrong way
/// and lets children inherit the geometric transform. It is right when it makes a node of each
/// pivot. This takes the matrices for a scene read the first way from one read the second way.
void correct_pivots(aiNode& folded_root, const aiNode& unfolded_root);

}  // namespace troupe::import
