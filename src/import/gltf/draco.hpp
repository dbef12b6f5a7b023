#pragma once

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// Gives each primitive that Draco compressed plain accessors in place of its own. Throws `Error`
/// for one that is damaged.
void decode_draco(tinygltf::Model& gltf);

}  // namespace troupe::import
