#include "fbx/binds.hpp"

#include <span>

namespace troupe::import {
namespace {

/// The bind matrices, keyed by bone. A cluster links one bone to one skin of the model's geometry.
std::map<const FbxObject*, aiMatrix4x4> binds_of(const FbxObject& model) {
    std::map<const FbxObject*, aiMatrix4x4> binds;
    for (const FbxObject* geometry : model.linked("Geometry")) {
        for (const FbxObject* skin : geometry->linked("Skin")) {
            for (const FbxObject* cluster : skin->linked("Cluster")) {
                const std::vector<double> numbers = cluster->numbers("Transform");
                const std::vector<const FbxObject*> bones = cluster->linked("Model");
                for (unsigned i = 0; i < 16 && numbers.size() == 16 && !bones.empty(); ++i) {
                    binds[bones.front()][i % 4][i / 4] = static_cast<ai_real>(numbers[i]);
                }
            }
        }
    }
    return binds;
}

}  // namespace

void correct_binds(const aiScene& scene, const FbxObjects& objects) {
    for (std::vector<const aiNode*> waiting{scene.mRootNode}; !waiting.empty();) {
        const aiNode& node = *waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
        const auto binds = binds_of(objects.named(node.mName));
        for (const unsigned index : std::span{node.mMeshes, node.mNumMeshes}) {
            const aiMesh& mesh = *scene.mMeshes[index];
            for (aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
                if (const auto found = binds.find(&objects.named(bone->mName));
                    found != binds.end()) {
                    bone->mOffsetMatrix = found->second;
                }
            }
        }
    }
}

}  // namespace troupe::import
