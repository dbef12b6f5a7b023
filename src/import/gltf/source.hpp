#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tinygltf {
class Model;
}

namespace troupe::import {

class SourceFiles;

/// Reads glTF 2, as text or as GLB, and gives null for glTF 1. Throws `Error` for a faulty file,
/// and for one whose geometry needs an extension that is not supported.
///
/// The model's `defaultScene` is set, its meshes are decompressed, and each instance is a node. An
/// image keeps its `uri` or `bufferView`, or if it was a data URI has the bytes of the picture file
/// in `image`: none is decoded.
[[nodiscard]] std::shared_ptr<const tinygltf::Model> read_gltf(std::string_view bytes,
                                                               SourceFiles& files,
                                                               std::vector<std::string>& warnings);

}  // namespace troupe::import
