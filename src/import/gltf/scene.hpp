#pragma once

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
/// only a name, which is its index. Throws `Error` for a faulty file.
[[nodiscard]] std::shared_ptr<const aiScene> scene_of(const tinygltf::Model& gltf,
                                                      std::vector<std::string>& warnings);

}  // namespace troupe::import
