#pragma once

#include <troupe/core/compiler.hpp>

#include "model/names.hpp"
#include "model/pose.hpp"
#include "source/source_scene.hpp"

#include <assimp/scene.h>

#include <deque>
#include <string>
#include <vector>

namespace troupe::import {

/// An actor of the prefab that is being made.
struct Node {
    /// Null for the root, and for a node that a driver added.
    const aiNode* source = nullptr;
    std::string name;
    Pose pose;
    /// Each is the JSON text of one behaviour.
    std::vector<std::string> behaviours;
    std::vector<Node*> children;
    SiblingNames child_names;
};

/// The model's nodes, in metres and with Y up. All drivers share them, so a node has the same path
/// whichever drivers there are. The root stands for the actor that has the `Model`, and has no
/// pose.
class TROUPE_API NodeTree {
public:
    explicit NodeTree(const aiScene& scene, const tinygltf::Model* gltf = nullptr);
    NodeTree(const NodeTree&) = delete;
    NodeTree& operator=(const NodeTree&) = delete;

    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    /// Parents come first. A node's address never changes, but `add_child` invalidates iterators.
    [[nodiscard]] std::deque<Node>& nodes() { return nodes_; }
    [[nodiscard]] float metres_per_unit() const { return static_cast<float>(metres_per_unit_); }

    /// The name is changed if it is taken or is not valid in a path.
    Node& add_child(Node& parent, const std::string& name);

private:
    Node& append(Node& parent, std::string name);
    void add_sources(Node& parent, const std::vector<const aiNode*>& sources,
                     const glm::dmat4& before);

    std::deque<Node> nodes_;
    double metres_per_unit_ = 1;
};

}  // namespace troupe::import
