#pragma once

#include <troupe/core/compiler.hpp>

#include <assimp/scene.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming): the name is pugixml's.
}
namespace tinygltf {
class Model;
}

namespace troupe::import {

struct FbxSource;
class SourceFiles;

/// A parsed model file. `Job` documents each member.
struct Source {
    std::shared_ptr<const aiScene> scene{};
    std::shared_ptr<const tinygltf::Model> gltf{};
    std::shared_ptr<const pugi::xml_document> collada{};
    std::shared_ptr<const FbxSource> fbx{};
    std::vector<std::string> mtl{};
    int blender = 0;
};

/// Reads a model and triangulates its polygons. Every index in the scene's faces, meshes and nodes
/// is in range. Throws for a faulty file.
[[nodiscard]] Source read_source(const std::filesystem::path& file, SourceFiles& files,
                                 std::vector<std::string>& warnings);

/// The formats that Assimp treats differently.
enum class Format : std::uint8_t { collada, fbx, gltf, other };

[[nodiscard]] TROUPE_API Format format_of(const aiScene& scene);

}  // namespace troupe::import
