#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

namespace troupe::import {

/// An index of -1 gives glTF's default material. `uv_sets` are the sets that the mesh's other
/// materials read.
[[nodiscard]] ConvertedMaterial convert_material(const tinygltf::Model& gltf, int index,
                                                 Textures& textures, const UvSets& uv_sets);

/// The names of the file's material variants, made unique and not empty.
[[nodiscard]] std::vector<std::string> variant_names(const tinygltf::Model& gltf);

}  // namespace troupe::import
