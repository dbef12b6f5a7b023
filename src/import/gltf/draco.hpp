#pragma once

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// Replaces the accessors of each Draco-compressed primitive with plain accessors. Throws `Error`
/// for a damaged primitive.
void decode_draco(tinygltf::Model& gltf);

}  // namespace troupe::import
