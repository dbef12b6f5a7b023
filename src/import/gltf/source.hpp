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

/// Reads glTF 2, as text or as GLB, and returns null for glTF 1. Throws `Error` if the file is
/// faulty, or if its geometry needs an unsupported extension.
///
/// The model's `defaultScene` is set, its meshes are decompressed, and each instance is a node.
/// Images are not decoded. Each keeps its `uri` or `bufferView`, except that a data URI becomes the
/// bytes of the picture file in `image`.
[[nodiscard]] std::shared_ptr<const tinygltf::Model> read_gltf(std::string_view bytes,
                                                               SourceFiles& files,
                                                               std::vector<std::string>& warnings);

}  // namespace troupe::import
