#include <troupe/core/error.hpp>

#include "drivers/animation/fbx_motion.hpp"
#include "drivers/animation/fbx_shapes.hpp"
#include "drivers/animation/readers.hpp"

#include <fmt/core.h>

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

/// The job's scene folds each FBX node's pivots into its matrix, but animation keys refer to the
/// pivots. This class wraps the scene that has a node for each pivot.
class Unfolded {
public:
    explicit Unfolded(const Job& job)
        : scene_{job.fbx != nullptr ? job.fbx->unfolded.get() : &job.scene} {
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

    /// The nodes whose matrices multiply to the matrix of `folded`, outermost first.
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

    /// The geometric transform: the last factor of a node's matrix, which applies only to its mesh
    /// and which bind poses leave out.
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

    /// The first factor of a node's matrix, which undoes its parent's geometric transform.
    [[nodiscard]] glm::dmat4 parents_geometric_inverse(const Node& node) const {
        glm::dmat4 product{1};
        for (const aiNode* link : chain_of(*node.source)) {
            if (const std::string_view name = link->mName.C_Str();
                name.find(std::string{pivot_mark} + "Geometric") != std::string_view::npos &&
                name.ends_with("Inverse")) {
                product *= matrix_from(link->mTransformation);
            }
        }
        return product;
    }

private:
    const aiScene* scene_;
    std::map<std::string, const aiNode*> named_;
};

/// The keys of one node or link, if it has any.
struct Link {
    glm::dmat4 rest{1};
    const aiNodeAnim* keys = nullptr;
    /// Each key's rotation is post-multiplied by this.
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

/// The weights of each vertex. Joints are numbered like the mesh's bones.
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

using ShapesByNode = std::map<const Node*, FbxShapes>;

void add_mesh(Rig& rig, const Unfolded& unfolded, std::size_t part, const Part::Use& use,
              ShapesByNode& shapes) {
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
    if (mesh.mNumAnimMeshes > 0 && rig.job().fbx != nullptr) {
        const FbxShapes own{rig.job().fbx->objects, *use.node->source, mesh};
        shapes.emplace(rig.add_morph(use, own.at_rest()), own);
    } else if (mesh.mNumAnimMeshes > 0) {
        rig.add_morph(use, std::vector<float>(mesh.mNumAnimMeshes));
    }
}

class ClipReader {
public:
    ClipReader(Rig& rig, const aiAnimation& clip)
        : rig_{rig},
          clip_{clip},
          rate_{clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : 25},
          period_{0, std::max(clip.mDuration / rate_, 0.0)} {}

    void run(const Unfolded& unfolded, const ShapesByNode& shapes) {
        std::set<std::string> moved;
        for (const aiNodeAnim* keys : std::span{clip_.mChannels, clip_.mNumChannels}) {
            const std::string name = keys->mNodeName.C_Str();
            keys_[name] = keys;
            moved.insert(name.substr(0, name.find(pivot_mark)));
        }
        const std::set<const Node*> done = add_fbx_curves(unfolded);
        for (const std::string& name : moved) {
            for (const Node* node : rig_.named(name)) {
                if (!done.contains(node)) {
                    add_motion(*node, links_of(unfolded.chain_of(*node->source)));
                }
            }
        }
        double seconds = period_.end;
        for (const auto& [node, own] : shapes) {
            const FbxObject& take = rig_.job().fbx->objects.named(clip_.mName);
            if (const std::optional<Signal> weights = own.in(take)) {
                const Period whole = period_of_take(take);
                tracks_[{node, Rig::Property::weights}] = fit(*weights, whole);
                seconds = std::max(seconds, whole.end - whole.start);
            }
        }
        rig_.add_clip(std::string{authored_name(clip_.mName.C_Str())}, seconds, std::move(tracks_));
    }

private:
    /// Adds the nodes that need the file's own curves, and returns them.
    std::set<const Node*> add_fbx_curves(const Unfolded& unfolded) {
        std::set<const Node*> done;
        const FbxSource* fbx = rig_.job().fbx;
        if (fbx == nullptr) {
            return done;
        }
        const FbxObject& take = fbx->objects.named(clip_.mName);
        const std::set<const FbxObject*> playing = curve_nodes_of(take);
        const double start = period_of_take(take).start;
        for (const Node& node : rig_.job().tree.nodes()) {
            if (node.source == nullptr) {
                continue;
            }
            const FbxMotion motion{fbx->objects.named(node.source->mName), playing};
            if (motion.improves_on_assimp()) {
                const glm::dmat4 before = unfolded.parents_geometric_inverse(node);
                const glm::dmat4 after = unfolded.geometric(node);
                rig_.add_motion(tracks_, node,
                                [&](double time) { return before * motion.at(time) * after; },
                                motion.times(), {start, start + period_.end});
                done.insert(&node);
            }
        }
        return done;
    }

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
        // Keys under the node's own name include its pre-rotation, and its post-rotation the wrong
        // way round.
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

    Rig& rig_;
    const aiAnimation& clip_;
    /// In ticks per second.
    double rate_;
    Period period_;
    std::map<std::string, const aiNodeAnim*> keys_;
    Rig::Tracks tracks_;
};

void name_other_fbx_curves(Job& job) {
    static const std::set<std::string> read{"", "DeformPercent", "Lcl Rotation", "Lcl Scaling",
                                            "Lcl Translation"};
    for (const auto& [id, owner] : job.fbx->objects.by_id()) {
        for (const auto& [linked, property] : owner.links) {
            // An exporter links a blend shape's curve to its geometry too.
            if (owner.kind != "Geometry" && !linked->linked("AnimationCurve").empty() &&
                !read.contains(property)) {
                job.warnings.push_back(fmt::format("its animation of {} is left out", property));
            }
        }
    }
}

}  // namespace

void animate_from_assimp(Rig& rig) {
    const Unfolded unfolded{rig.job()};
    ShapesByNode shapes;
    rig.for_each_mesh([&](std::size_t part, const Part::Use& use) {
        add_mesh(rig, unfolded, part, use, shapes);
    });
    for (const aiAnimation* clip : unfolded.clips()) {
        rig.attempt(fmt::format("the clip '{}'", authored_name(clip->mName.C_Str())),
                    [&] { ClipReader{rig, *clip}.run(unfolded, shapes); });
    }
    if (rig.job().fbx != nullptr) {
        name_other_fbx_curves(rig.job());
    }
}

}  // namespace troupe::import
