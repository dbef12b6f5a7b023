#include "fbx/pivots.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::import {
namespace {

/// Whether the node represents a pivot. Pivots that undo a geometric transform come after their
/// node, and the others come before it.
bool is_pivot(const aiNode& node, bool undoing) {
    const std::string_view name = node.mName.C_Str();
    const std::size_t mark = name.find("_$AssimpFbx$_");
    return mark != std::string_view::npos &&
           undoing == (name.find("_Geometric", mark) != std::string_view::npos &&
                       name.ends_with("Inverse"));
}

}  // namespace

void correct_pivots(aiNode& folded_root, const aiNode& unfolded_root) {
    std::vector<std::pair<aiNode*, const aiNode*>> waiting{{&folded_root, &unfolded_root}};
    while (!waiting.empty()) {
        auto [folded, unfolded] = waiting.back();
        waiting.pop_back();
        aiMatrix4x4 undo;
        while (unfolded->mNumChildren == 1 && is_pivot(*unfolded->mChildren[0], true)) {
            unfolded = unfolded->mChildren[0];
            undo *= unfolded->mTransformation;
        }
        for (unsigned i = 0; i < std::min(folded->mNumChildren, unfolded->mNumChildren); ++i) {
            const aiNode* link = unfolded->mChildren[i];
            aiMatrix4x4 matrix = undo * link->mTransformation;
            while (link->mNumChildren == 1 && is_pivot(*link, false)) {
                link = link->mChildren[0];
                matrix *= link->mTransformation;
            }
            folded->mChildren[i]->mTransformation = matrix;
            waiting.emplace_back(folded->mChildren[i], link);
        }
    }
}

}  // namespace troupe::import
