#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct aiMesh;  // NOLINT(readability-identifier-naming): the name is Assimp's.

namespace tinygltf {
class Model;
}

namespace troupe::import {

class SourceFiles;

struct GltfSource {
    /// Its `defaultScene` is set. An image keeps its `uri` or `bufferView`, or if it was a data URI
    /// has the bytes of the picture file in `image`: none is decoded.
    std::shared_ptr<const tinygltf::Model> model;
    /// What Assimp reads in the file's place, by name, starting from `gltf_for_assimp`: the nodes
    /// and the meshes, with attributes as floats. A material is only a name, which is its index.
    std::map<std::string, std::string> rewritten;
};

inline constexpr const char* gltf_for_assimp = "model.gltf";

/// Reads glTF 2, as text or as GLB, and gives nothing for glTF 1. Throws `Error` for a faulty file,
/// and for one whose geometry needs an extension that is not supported.
[[nodiscard]] std::optional<GltfSource> read_gltf(std::string_view bytes, SourceFiles& files,
                                                  std::vector<std::string>& warnings);

/// For each vertex of a mesh that has joints or morph targets, its index in the file's accessors.
[[nodiscard]] std::vector<std::uint32_t> vertex_numbers(const aiMesh& mesh);

}  // namespace troupe::import
