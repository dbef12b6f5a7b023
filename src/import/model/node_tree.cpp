#include "model/node_tree.hpp"

#include <troupe/core/error.hpp>

#include "source/source_scene.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <cmath>

namespace troupe::import {
namespace {

glm::dmat4 matrix_of(const aiNode& node) {
    glm::dmat4 matrix{1};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = node.mTransformation[row][column];
            if (!std::isfinite(matrix[column][row])) {
                throw Error{fmt::format("the pose of '{}' is not finite",
                                        authored_name(node.mName.C_Str()))};
            }
        }
    }
    return matrix;
}

template <typename T>
T metadata_or(const aiScene& scene, const std::string& key, T value) {
    scene.mMetaData->Get(key, value);
    return value;
}

/// The rotation from an FBX file's axes to Troupe's.
glm::dmat4 fbx_axes(const aiScene& scene) {
    glm::dmat3 turn{0};
    int row = 0;
    for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int column = metadata_or(scene, axis, row);
        if (column >= 0 && column < 3) {
            turn[column][row] = metadata_or(scene, axis + "Sign", 1) < 0 ? -1 : 1;
        }
        ++row;
    }
    return glm::determinant(turn) == 0 ? glm::dmat4{1} : glm::dmat4{turn};
}

/// Assimp makes up a root for most files. A root that the artist made stays in the nodes' paths.
bool root_is_authored(const aiScene& scene, const tinygltf::Model* gltf) {
    if (gltf != nullptr) {
        return gltf->scenes[gltf->defaultScene].nodes.size() == 1;
    }
    const aiNode& root = *scene.mRootNode;
    return root.mNumMeshes > 0 ||
           (format_of(scene) == Format::gltf && root.mName != aiString{"ROOT"});
}

std::vector<const aiNode*> children_of(const aiNode& node) {
    return {node.mChildren, node.mChildren + node.mNumChildren};
}

std::string name_of(const aiNode& node) {
    return std::string{authored_name(node.mName.C_Str())};
}

}  // namespace

NodeTree::NodeTree(const aiScene& scene, const tinygltf::Model* gltf) : nodes_(1) {
    const aiNode& source_root = *scene.mRootNode;
    const bool authored = root_is_authored(scene, gltf);
    glm::dmat4 to_troupe = authored ? glm::dmat4{1} : matrix_of(source_root);
    if (format_of(scene) == Format::collada) {
        metres_per_unit_ = glm::length(to_troupe[0]);
        to_troupe = glm::dmat4{glm::dmat3{to_troupe} / metres_per_unit_};
    } else if (format_of(scene) == Format::fbx) {
        metres_per_unit_ = metadata_or(scene, "UnitScaleFactor", 1.0F) / 100.0;
        to_troupe = fbx_axes(scene) * to_troupe;
    }
    if (!std::isfinite(metres_per_unit_) || metres_per_unit_ <= 0) {
        throw Error{"its unit of length is not a positive number"};
    }

    add_sources(nodes_.front(), authored ? std::vector{&source_root} : children_of(source_root),
                to_troupe);
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
        add_sources(nodes_[i], children_of(*nodes_[i].source), glm::dmat4{nodes_[i].pose.shear});
    }
}

Node& NodeTree::add_child(Node& parent, const std::string& name) {
    return append(parent, parent.child_names.claim({name}).front());
}

Node& NodeTree::append(Node& parent, std::string name) {
    Node& child = nodes_.emplace_back();
    child.name = std::move(name);
    parent.children.push_back(&child);
    return child;
}

void NodeTree::add_sources(Node& parent, const std::vector<const aiNode*>& sources,
                           const glm::dmat4& before) {
    std::vector<std::string> names;
    names.reserve(sources.size());
    for (const aiNode* source : sources) {
        names.push_back(name_of(*source));
    }
    names = parent.child_names.claim(names);

    for (std::size_t i = 0; i < sources.size(); ++i) {
        glm::dmat4 matrix = before * matrix_of(*sources[i]);
        matrix[3] *= glm::dvec4{glm::dvec3{metres_per_unit_}, 1};
        Node& child = append(parent, names[i]);
        child.source = sources[i];
        child.pose = decompose(matrix);
    }
}

}  // namespace troupe::import
