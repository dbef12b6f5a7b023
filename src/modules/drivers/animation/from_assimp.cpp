#include <troupe/core/error.hpp>

#include "readers.hpp"

#include <fmt/core.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <set>

namespace troupe::import {
namespace {

glm::dvec3 value_of(const aiVectorKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z};
}

glm::dquat value_of(const aiQuatKey& key) {
    return glm::normalize(glm::dquat{key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z});
}

template <class Key, class Value>
Value value_at(std::span<Key> keys, double ticks, const Value& otherwise) {
    if (keys.empty()) {
        return otherwise;
    }
    const auto next = std::ranges::upper_bound(keys, ticks, {}, &Key::mTime);
    if (next == keys.begin() || next == keys.end()) {
        return value_of(next == keys.end() ? keys.back() : keys.front());
    }
    const double share = (ticks - next[-1].mTime) / (next->mTime - next[-1].mTime);
    if constexpr (std::is_same_v<Value, glm::dquat>) {
        return glm::slerp(value_of(next[-1]), value_of(*next), share);
    } else {
        return glm::mix(value_of(next[-1]), value_of(*next), share);
    }
}

constexpr std::string_view pivot_mark = "_$AssimpFbx$_";

/// The job's scene has each FBX node's pivots folded into its matrix, but keys name the pivots, so
/// the file is read again with a node for each.
class Unfolded {
public:
    explicit Unfolded(Job& job) : scene_{&job.scene} {
        if (format_of(job.scene) == Format::fbx) {
            const std::string bytes = job.files.read(job.file).value_or("");
            scene_ = importer_.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
        }
        if (scene_ == nullptr) {
            throw Error{importer_.GetErrorString()};
        }
        for (std::vector<const aiNode*> waiting{scene_->mRootNode}; !waiting.empty();) {
            const aiNode* node = waiting.back();
            waiting.pop_back();
            named_.emplace(node->mName.C_Str(), node);
            waiting.insert(waiting.end(), node->mChildren, node->mChildren + node->mNumChildren);
        }
    }

    [[nodiscard]] std::span<aiAnimation*> clips() const {
        return {scene_->mAnimations, scene_->mNumAnimations};
    }

    /// The nodes whose matrices multiply to this one's, outermost first.
    [[nodiscard]] std::vector<const aiNode*> chain_of(const aiNode& folded) const {
        const auto found = named_.find(folded.mName.C_Str());
        std::vector<const aiNode*> chain{found == named_.end() ? &folded : found->second};
        while (chain.front()->mParent != nullptr &&
               std::string_view{chain.front()->mParent->mName.C_Str()}.find(pivot_mark) !=
                   std::string_view::npos) {
            chain.insert(chain.begin(), chain.front()->mParent);
        }
        return chain;
    }

    /// The end of a node's matrix that is meant for its mesh alone, and that bind poses leave out.
    [[nodiscard]] glm::dmat4 geometric(const Node& node) const {
        glm::dmat4 product{1};
        for (const char* kind : {"Translation", "Rotation", "Scaling"}) {
            const auto found = named_.find(
                fmt::format("{}{}Geometric{}", node.source->mName.C_Str(), pivot_mark, kind));
            if (found != named_.end()) {
                product *= matrix_from(found->second->mTransformation);
            }
        }
        return product;
    }

private:
    Assimp::Importer importer_;
    const aiScene* scene_;
    std::map<std::string, const aiNode*> named_;
};

/// The keys of one node or link, if it has any.
struct Link {
    glm::dmat4 rest{1};
    const aiNodeAnim* keys = nullptr;
    /// Follows each key's rotation.
    glm::dquat correction{1, 0, 0, 0};

    [[nodiscard]] glm::dmat4 at(double ticks) const {
        if (keys == nullptr) {
            return rest;
        }
        const std::span positions{keys->mPositionKeys, keys->mNumPositionKeys};
        const std::span rotations{keys->mRotationKeys, keys->mNumRotationKeys};
        const std::span scales{keys->mScalingKeys, keys->mNumScalingKeys};
        const bool whole = !positions.empty() && !rotations.empty() && !scales.empty();
        const Pose pose = whole ? Pose{} : decompose(rest);
        return compose(value_at(positions, ticks, glm::dvec3{pose.position}),
                       value_at(rotations, ticks, glm::dquat{pose.rotation}) * correction,
                       value_at(scales, ticks, glm::dvec3{pose.scale}));
    }
};

/// Assimp makes nonsense of the times of a take that has only morphs and does not say its length.
Period period_of(const aiAnimation& clip, double rate) {
    std::vector<double> ticks;
    for (const aiMeshMorphAnim* keys :
         std::span{clip.mMorphMeshChannels, clip.mNumMorphMeshChannels}) {
        for (const aiMeshMorphKey& key : std::span{keys->mKeys, keys->mNumKeys}) {
            ticks.push_back(key.mTime);
        }
    }
    if (clip.mDuration >= 0 || ticks.empty()) {
        return {0, clip.mDuration / rate};
    }
    return {std::ranges::min(ticks) / rate, std::ranges::max(ticks) / rate};
}

std::vector<MorphTarget> targets_of(const aiMesh& mesh) {
    const auto moves = [&](const aiVector3D* from, const aiVector3D* to) {
        std::vector<glm::vec3> result;
        for (unsigned i = 0; from != nullptr && to != nullptr && i < mesh.mNumVertices; ++i) {
            result.emplace_back(to[i].x - from[i].x, to[i].y - from[i].y, to[i].z - from[i].z);
        }
        return result;
    };
    std::vector<MorphTarget> targets;
    for (const aiAnimMesh* shape : std::span{mesh.mAnimMeshes, mesh.mNumAnimMeshes}) {
        if (shape->mNumVertices != mesh.mNumVertices) {
            throw Error{"a morph target has not as many vertices as its mesh"};
        }
        targets.push_back(
            {moves(mesh.mVertices, shape->mVertices), moves(mesh.mNormals, shape->mNormals)});
    }
    return targets;
}

bool bends(const aiMesh* mesh) {
    return mesh->HasBones() || mesh->mNumAnimMeshes > 0;
}

void add_mesh(Rig& rig, const Unfolded& unfolded, std::size_t part, const Part::Use& use) {
    const aiMesh& mesh = *rig.job().parts[part].source;
    if (!bends(&mesh)) {
        return;
    }
    std::vector<Rig::Joint> joints;
    for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
        const Node* node = rig.nearest(bone->mName.C_Str(), *use.node);
        joints.push_back(
            {node, glm::inverse(unfolded.geometric(*node)) * matrix_from(bone->mOffsetMatrix) *
                       unfolded.geometric(*use.node)});
    }
    rig.bend_once(part,
                  [&] { return Bending{bone_weights(mesh), joints.size(), targets_of(mesh)}; });
    if (!joints.empty()) {
        rig.add_skin(part, use, std::move(joints));
    }
    if (mesh.mNumAnimMeshes > 0) {
        // Assimp says that every FBX shape has a weight of 1.
        rig.add_morph(use, std::vector<float>(mesh.mNumAnimMeshes));
    }
}

class ClipReader {
public:
    ClipReader(Rig& rig, const aiAnimation& clip)
        : rig_{rig},
          clip_{clip},
          rate_{clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : 25},
          period_{period_of(clip, rate_)} {}

    void run(const Unfolded& unfolded) {
        std::set<std::string> moved;
        for (const aiNodeAnim* keys : std::span{clip_.mChannels, clip_.mNumChannels}) {
            const std::string name = keys->mNodeName.C_Str();
            keys_[name] = keys;
            moved.insert(name.substr(0, name.find(pivot_mark)));
        }
        for (const std::string& name : moved) {
            for (const Node* node : rig_.named(name)) {
                add_motion(*node, links_of(unfolded.chain_of(*node->source)));
            }
        }
        for (const aiMeshMorphAnim* keys :
             std::span{clip_.mMorphMeshChannels, clip_.mNumMorphMeshChannels}) {
            // FBX's are named "node*0".
            const std::string name = keys->mName.C_Str();
            for (const Node* node : rig_.named(name.substr(0, name.rfind('*')))) {
                add_weights(*node, *keys);
            }
        }
        rig_.add_clip(clip_.mName.C_Str(), period_.end - period_.start, std::move(tracks_));
    }

private:
    [[nodiscard]] std::vector<Link> links_of(const std::vector<const aiNode*>& chain) const {
        std::vector<Link> links;
        for (const aiNode* each : chain) {
            const auto found = keys_.find(each->mName.C_Str());
            links.push_back({matrix_from(each->mTransformation),
                             found == keys_.end() ? nullptr : found->second});
        }
        if (links.back().keys == nullptr) {
            return links;
        }
        // Keys under the node's own name hold its pre-rotation, and its post-rotation the wrong
        // way.
        std::vector<Link> whole;
        std::vector<Link> geometric;
        const std::string own = chain.back()->mName.C_Str() + std::string{pivot_mark};
        for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
            const std::string_view name = chain[i]->mName.C_Str();
            if (!name.starts_with(own)) {
                whole.push_back(links[i]);
            } else if (name.substr(own.size()).starts_with("Geometric")) {
                geometric.push_back(links[i]);
            } else if (name.ends_with("PostRotation")) {
                links.back().correction = glm::quat_cast(links[i].rest * links[i].rest);
            }
        }
        whole.push_back(links.back());
        whole.insert(whole.end(), geometric.begin(), geometric.end());
        return whole;
    }

    void add_motion(const Node& node, const std::vector<Link>& links) {
        std::vector<double> times;
        const auto note = [&](const auto& key) { times.push_back(key.mTime / rate_); };
        for (const Link& link : links) {
            if (const aiNodeAnim* keys = link.keys) {
                std::for_each_n(keys->mPositionKeys, keys->mNumPositionKeys, note);
                std::for_each_n(keys->mRotationKeys, keys->mNumRotationKeys, note);
                std::for_each_n(keys->mScalingKeys, keys->mNumScalingKeys, note);
            }
        }
        const auto matrix = [&](double time) {
            glm::dmat4 product{1};
            for (const Link& link : links) {
                product *= link.at(time * rate_);
            }
            return product;
        };
        rig_.add_motion(tracks_, node, matrix, std::move(times), period_);
    }

    void add_weights(const Node& node, const aiMeshMorphAnim& keys) {
        std::vector<std::vector<aiVectorKey>> curves(rig_.weight_count(node));
        Signal signal;
        for (const aiMeshMorphKey& key : std::span{keys.mKeys, keys.mNumKeys}) {
            signal.keys.push_back(key.mTime / rate_);
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] < curves.size()) {
                    curves[key.mValues[i]].emplace_back(
                        key.mTime, aiVector3D{static_cast<ai_real>(key.mWeights[i])});
                }
            }
        }
        signal.at = [&](double time) {
            std::vector<float> weights;
            weights.reserve(curves.size());
            for (std::vector<aiVectorKey>& curve : curves) {
                weights.push_back(
                    static_cast<float>(value_at(std::span{curve}, time * rate_, glm::dvec3{0}).x));
            }
            return weights;
        };
        if (!curves.empty()) {
            tracks_[{&node, Rig::Property::weights}] = fit(signal, period_);
        }
    }

    Rig& rig_;
    const aiAnimation& clip_;
    /// Ticks a second.
    double rate_;
    Period period_;
    std::map<std::string, const aiNodeAnim*> keys_;
    Rig::Tracks tracks_;
};

}  // namespace

std::vector<std::vector<Weight>> bone_weights(const aiMesh& mesh) {
    std::vector<std::vector<Weight>> weights(mesh.HasBones() ? mesh.mNumVertices : 0);
    for (std::uint32_t joint = 0; joint < mesh.mNumBones; ++joint) {
        const aiBone& bone = *mesh.mBones[joint];
        for (const aiVertexWeight& each : std::span{bone.mWeights, bone.mNumWeights}) {
            if (each.mVertexId < weights.size()) {
                weights[each.mVertexId].push_back({joint, each.mWeight});
            }
        }
    }
    return weights;
}

void animate_from_assimp(Rig& rig) {
    const aiScene& scene = rig.job().scene;
    if (scene.mNumAnimations == 0 &&
        std::ranges::none_of(std::span{scene.mMeshes, scene.mNumMeshes}, bends)) {
        return;
    }
    const Unfolded unfolded{rig.job()};
    rig.for_each_mesh(
        [&](std::size_t part, const Part::Use& use) { add_mesh(rig, unfolded, part, use); });
    for (const aiAnimation* clip : unfolded.clips()) {
        rig.attempt(fmt::format("the clip '{}'", clip->mName.C_Str()),
                    [&] { ClipReader{rig, *clip}.run(unfolded); });
    }
}

}  // namespace troupe::import
