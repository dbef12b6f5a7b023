#pragma once

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// Moves the mesh of each node that has `EXT_mesh_gpu_instancing` to a new child for each instance.
/// Throws `Error` if the attributes do not fit one another.
void expand_instances(tinygltf::Model& gltf, std::vector<std::string>& warnings);

}  // namespace troupe::import
