/// An import driver turns one subsystem's share of a model file into behaviours and data.
///
///     TROUPE_DRIVER(job) {
///         for (troupe::import::Node& node : job.tree.nodes()) {
///             if (node.name.ends_with("-col")) {
///                 node.behaviours.emplace_back(R"({"type": "Shape"})");
///             }
///         }
///     }
///
/// A driver is a shared library in drivers/ under a module folder. It refuses a file by throwing.
/// It must read other files through `job.files`, so that the cache notices when they change.
#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/version.hpp>

#include "model/node_tree.hpp"
#include "source/source_files.hpp"
#include "source/source_scene.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace troupe::import {

/// The origin of one of `ModelData::meshes`. The mesh has its source's triangles, lines or points,
/// in the same order. Lines and points come after all other parts, and must stay there.
struct Part {
    /// One place where the mesh is drawn.
    struct Use {
        /// The node that has the mesh in the file.
        Node* node = nullptr;
        /// The node with the `Visual`: either `node`, or a child that was added for the material.
        Node* holder = nullptr;
    };

    /// Null for a mesh that a driver made, which is drawn nowhere.
    const aiMesh* source = nullptr;
    /// The matrix that was applied to the source's vertices: the unit, and any shear.
    glm::mat3 to_metres{1};
    std::vector<Use> uses{};
    /// The number of corners of the faces that were taken: 3, 2 for lines, or 1 for points.
    unsigned corners = 3;
};

/// The list of a mesh that holds its faces with that many corners.
[[nodiscard]] auto& indices_of(auto& mesh, unsigned corners) {
    return corners == 3 ? mesh.indices : corners == 2 ? mesh.lines : mesh.points;
}

/// The graphics driver's warning for a file with no meshes. A later driver that finds another use
/// for the file takes it back.
inline constexpr const char* nothing_to_draw = "it has no triangles, lines or points to draw";

/// One import, which each driver gets in turn.
struct Job {
    std::filesystem::path file;
    SourceFiles& files;
    /// Triangulated, in the file's own units: multiply each length by `tree.metres_per_unit()`.
    const aiScene& scene;
    NodeTree& tree;
    /// The importer writes its `prefab` and `top_nodes` from the tree, after the last driver.
    ModelData& model;
    /// Each warning names something that was left out. The importer joins them into one.
    std::vector<std::string>& warnings;
    /// A glTF 2 file, or null. `scene` then has only the file's nodes and meshes, as
    /// import/gltf/scene.hpp describes. Read the file's numbers through import/gltf/accessors.hpp.
    const tinygltf::Model* gltf = nullptr;
    /// A COLLADA file as import/collada/source.hpp describes it, or null. Read it through
    /// import/collada/xml.hpp.
    const pugi::xml_document* collada = nullptr;
    /// An FBX file, or null.
    const FbxSource* fbx = nullptr;
    /// The text of each material library that an OBJ file names.
    std::vector<std::string> mtl{};
    /// The version of Blender that wrote the file, such as 304 for 3.4; 0 for any other program.
    int blender = 0;
    /// One for each of `model.meshes`. The graphics driver fills this in for the later drivers.
    std::vector<Part> parts{};
    /// The PNG, JPEG and WebP files that were decoded, by `fingerprint_of_pixels`. A baked folder
    /// stores such a file in place of a texture that still has the same pixels.
    std::map<std::uint64_t, std::string> picture_files{};
};

}  // namespace troupe::import

// NOLINTBEGIN(bugprone-macro-parentheses): `job` is a parameter's name.
#define TROUPE_DRIVER(job)                                      \
    extern "C" TROUPE_API const char* troupe_driver_version() { \
        return TROUPE_VERSION;                                  \
    }                                                           \
    extern "C" TROUPE_API void troupe_driver_run(::troupe::import::Job& job)
// NOLINTEND(bugprone-macro-parentheses)

/// Drivers run from the lowest order to the highest, and then by file name. The graphics driver's
/// order is -1, and the default is 0.
#define TROUPE_DRIVER_ORDER(order)                    \
    extern "C" TROUPE_API int troupe_driver_order() { \
        return order;                                 \
    }
