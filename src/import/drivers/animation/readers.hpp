// Each adds a file's skins and morphs to the rig, and then its clips.
#pragma once

#include "drivers/animation/rig.hpp"

namespace troupe::import {

void animate_gltf(Rig& rig);
void animate_collada(Rig& rig);
/// FBX, and every other format.
void animate_from_assimp(Rig& rig);

}  // namespace troupe::import
