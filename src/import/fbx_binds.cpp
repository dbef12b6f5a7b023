#include "import/fbx_binds.hpp"

#include "import/fbx_records.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

namespace troupe::import {
namespace {

using Ids = std::vector<std::string>;

/// What binding needs of a file's objects, by their ids.
struct FbxObjects {
    /// Those that Assimp makes nodes of.
    std::set<std::string> models;
    /// Those of clusters, each of which ties one bone to one skin.
    std::map<std::string, aiMatrix4x4> binds;
    std::map<std::string, Ids> children;

    /// The models or the other objects that are connected to any of `parents`, in the file's order.
    Ids under(const Ids& parents, bool are_models) {
        Ids found;
        for (const std::string& parent : parents) {
            std::ranges::copy_if(children[parent], std::back_inserter(found),
                                 [&](const auto& id) { return models.contains(id) == are_models; });
        }
        return found;
    }
};

FbxObjects read_fbx_objects(std::string_view fbx) {
    FbxObjects objects;
    std::string deformer;
    for (const auto& [name, values] : fbx_records(fbx, {"C", "Deformer", "Model", "Transform"})) {
        if (values.size() < 3) {
            continue;
        }
        if (name == "C" && values[0] == "OO") {
            objects.children[values[2]].push_back(values[1]);
        } else if (name == "Deformer") {
            deformer = values[0];
        } else if (name == "Model" && values[2] != "IKEffector" && values[2] != "FKEffector") {
            objects.models.insert(values[0]);
        } else if (name == "Transform" && values.size() == 16) {
            for (unsigned i = 0; i < 16; ++i) {
                double number = 0;
                std::from_chars(values[i].data(), values[i].data() + values[i].size(), number);
                objects.binds[deformer][i % 4][i / 4] = static_cast<ai_real>(number);
            }
        }
    }
    return objects;
}

/// Names may repeat, so nodes are paired with models by their places in the tree.
std::map<std::string, const aiNode*> nodes_by_id(const aiNode& root, FbxObjects& objects) {
    std::map<std::string, const aiNode*> nodes;
    std::vector<std::pair<std::string, const aiNode*>> waiting{{"0", &root}};
    while (!waiting.empty()) {
        const auto [id, node] = waiting.back();
        waiting.pop_back();
        nodes.emplace(id, node);
        const Ids children = objects.under({id}, true);
        for (std::size_t i = 0; i < children.size() && i < node->mNumChildren; ++i) {
            waiting.emplace_back(children[i], node->mChildren[i]);
        }
    }
    return nodes;
}

}  // namespace

void correct_binds(const aiScene& scene, std::string_view fbx) {
    FbxObjects objects = read_fbx_objects(fbx);
    const std::map<std::string, const aiNode*> nodes = nodes_by_id(*scene.mRootNode, objects);
    for (const auto& [id, node] : nodes) {
        std::map<std::string_view, aiMatrix4x4> by_bone;
        const Ids skins = objects.under(objects.under({id}, false), false);
        for (const std::string& cluster : objects.under(skins, false)) {
            const Ids bones = objects.under({cluster}, true);
            if (objects.binds.contains(cluster) && !bones.empty() && nodes.contains(bones[0])) {
                by_bone.emplace(nodes.at(bones[0])->mName.C_Str(), objects.binds[cluster]);
            }
        }
        for (const unsigned index : std::span{node->mMeshes, node->mNumMeshes}) {
            const aiMesh& mesh = *scene.mMeshes[index];
            for (aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
                if (const auto found = by_bone.find(bone->mName.C_Str()); found != by_bone.end()) {
                    bone->mOffsetMatrix = found->second;
                }
            }
        }
    }
}

}  // namespace troupe::import
