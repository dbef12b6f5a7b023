#pragma once

#include "converted_material.hpp"
#include "textures.hpp"

namespace troupe::import {

/// An index of -1 gives glTF's default material.
[[nodiscard]] ConvertedMaterial convert_material(const tinygltf::Model& gltf, int index,
                                                 Textures& textures);

}  // namespace troupe::import
