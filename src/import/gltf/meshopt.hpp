#pragma once

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// Fills each buffer view that has EXT_meshopt_compression with its decoded bytes. Throws `Error`
/// for a damaged view.
void decode_meshopt(tinygltf::Model& gltf);

}  // namespace troupe::import
