#pragma once

#include <assimp/scene.h>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace troupe::import {

class SourceFiles;

/// Has Assimp read a model, and triangulate it. Every index in the result's faces, meshes and nodes
/// is in range. Throws for a faulty file.
[[nodiscard]] std::shared_ptr<const aiScene> read_scene(const std::filesystem::path& file,
                                                        SourceFiles& files);

/// The formats that Assimp treats differently.
enum class Format : std::uint8_t { collada, fbx, gltf, other };

[[nodiscard]] Format format_of(const aiScene& scene);

}  // namespace troupe::import
