#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

namespace troupe::import {

/// An index of -1 gives glTF's default material.
[[nodiscard]] ConvertedMaterial convert_material(const tinygltf::Model& gltf, int index,
                                                 Textures& textures);

}  // namespace troupe::import
