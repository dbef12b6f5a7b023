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
/// It is a shared library in drivers/ under a module folder. It refuses a file by throwing. It must
/// read other files through `job.files`, so that the cache notices when they change.
#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/version.hpp>

#include "model/node_tree.hpp"
#include "source/source_files.hpp"
#include "source/source_scene.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::import {

/// Where one of `ModelData::meshes` came from. Its triangles are its source's, in their order.
struct Part {
    /// One place where it is drawn.
    struct Use {
        /// The node that has the mesh in the file.
        Node* node = nullptr;
        /// The one with the `Visual`: that node, or a child that was added for the material.
        Node* holder = nullptr;
    };

    /// Null for a mesh that a driver made, which is drawn nowhere.
    const aiMesh* source = nullptr;
    /// What the source's vertices were multiplied by: the unit, and any shear.
    glm::mat3 to_metres{1};
    std::vector<Use> uses{};
};

/// One import, which each driver gets in turn.
struct Job {
    std::filesystem::path file;
    SourceFiles& files;
    /// Triangulated, in the file's own units: multiply each length by `tree.metres_per_unit()`.
    const aiScene& scene;
    NodeTree& tree;
    /// The importer writes its `prefab` and `top_nodes` from the tree, after the last driver.
    ModelData& model;
    /// Each names something that is left out. The importer joins them into one warning.
    std::vector<std::string>& warnings;
    /// A glTF 2 file, or null. `scene` then has only its nodes and meshes, as import/gltf_scene.hpp
    /// says. Read its numbers through import/gltf_accessors.hpp.
    const tinygltf::Model* gltf = nullptr;
    /// A COLLADA file as import/collada_source.hpp describes it, or null. Read it through
    /// import/collada_xml.hpp.
    const pugi::xml_document* collada = nullptr;
    /// An FBX file, or null.
    const FbxSource* fbx = nullptr;
    /// The text of each file of materials that an OBJ file names.
    std::vector<std::string> mtl{};
    /// The version of Blender that wrote the file, such as 304 for 3.4; 0 for any other program.
    int blender = 0;
    /// One for each of `model.meshes`, from the graphics driver to those after it.
    std::vector<Part> parts{};
};

}  // namespace troupe::import

// NOLINTBEGIN(bugprone-macro-parentheses): `job` is a parameter's name.
#define TROUPE_DRIVER(job)                           \
    extern "C" const char* troupe_driver_version() { \
        return TROUPE_VERSION;                       \
    }                                                \
    extern "C" void troupe_driver_run(::troupe::import::Job& job)
// NOLINTEND(bugprone-macro-parentheses)

/// Drivers run from the lowest order to the highest, and then by file name. The graphics driver's
/// is -1, and that of one that does not say is 0.
#define TROUPE_DRIVER_ORDER(order)         \
    extern "C" int troupe_driver_order() { \
        return order;                      \
    }
