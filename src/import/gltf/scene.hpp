#pragma once

#include <troupe/core/compiler.hpp>

#include <assimp/scene.h>

#include <memory>
#include <string>
#include <vector>

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// The nodes of the default scene and their meshes, in the form that Assimp gives other formats.
/// There is a mesh for each primitive, with the file's vertices in the file's order. A material is
/// only what `materials_named_by` reads. Throws `Error` for a faulty file.
[[nodiscard]] std::shared_ptr<const aiScene> scene_of(const tinygltf::Model& gltf,
                                                      std::vector<std::string>& warnings);

/// The indices of a primitive's materials in the file, where -1 is glTF's default. The primitive's
/// own comes first. If any variant changes it, the material for each variant follows.
[[nodiscard]] TROUPE_API std::vector<int> materials_named_by(const aiMaterial& material);

}  // namespace troupe::import
