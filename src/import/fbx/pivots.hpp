#pragma once

#include <assimp/scene.h>

namespace troupe::import {

/// When Assimp folds an FBX node's pivots into its matrix, it turns the post-rotation the wrong way
/// and lets children inherit the geometric transform. Its result is correct when it makes a node
/// for each pivot. This function corrects the folded scene's matrices from the unfolded scene.
void correct_pivots(aiNode& folded_root, const aiNode& unfolded_root);

}  // namespace troupe::import
