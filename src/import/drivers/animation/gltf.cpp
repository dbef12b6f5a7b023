#include <troupe/core/error.hpp>

#include "drivers/animation/readers.hpp"
#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace troupe::import {
namespace {

using Property = Rig::Property;
using Interpolation = AnimationTrack::Interpolation;

/// The tree's pose is decomposed from a matrix, which loses the signs of the scales, and the
/// rotation of a node with zero scale. Keys animate one component and rely on the others, so use
/// the file's values.
void take_authored_pose(Node& node, const tinygltf::Node& source) {
    if (source.scale.size() != 3 || !source.matrix.empty() || std::ranges::min(source.scale) > 0) {
        return;
    }
    const std::vector<double>& q = source.rotation;
    node.pose.scale = glm::make_vec3(source.scale.data());
    node.pose.rotation =
        glm::normalize(q.size() == 4 ? glm::dquat{q[3], q[0], q[1], q[2]} : glm::dquat{1, 0, 0, 0});
}

class GltfReader {
public:
    explicit GltfReader(Rig& rig) : rig_{rig}, gltf_{*rig.job().gltf}, nodes_(gltf_.nodes.size()) {}

    void run() {
        match_nodes();
        rig_.for_each_mesh([this](std::size_t part, const Part::Use& use) { add_mesh(part, use); });
        for (const tinygltf::Animation& clip : gltf_.animations) {
            rig_.attempt(fmt::format("the clip '{}'", clip.name), [&] { add_clip(clip); });
        }
    }

private:
    /// The tree has the scene's nodes in file order, followed by the nodes that drivers added.
    void match_nodes() {
        std::vector<std::pair<const Node*, const std::vector<int>*>> waiting{
            {&rig_.job().tree.root(),
             &element_of(gltf_.scenes, gltf_.defaultScene, "scene").nodes}};
        while (!waiting.empty()) {
            const auto [parent, children] = waiting.back();
            waiting.pop_back();
            for (std::size_t i = 0; i < children->size(); ++i) {
                if (i >= parent->children.size() || parent->children[i]->source == nullptr) {
                    throw Error{"its nodes are not those of its scene"};
                }
                const tinygltf::Node& source = element_of(gltf_.nodes, (*children)[i], "node");
                nodes_[(*children)[i]] = parent->children[i];
                sources_[parent->children[i]] = &source;
                waiting.emplace_back(parent->children[i], &source.children);
            }
        }
    }

    void add_mesh(std::size_t part, const Part::Use& use) {
        const auto known = sources_.find(use.node);
        if (known == sources_.end()) {
            return;
        }
        const tinygltf::Node& node = *known->second;
        const tinygltf::Mesh& mesh = element_of(gltf_.meshes, node.mesh, "mesh");
        const aiMesh& source = *rig_.job().parts[part].source;
        const std::span listed{use.node->source->mMeshes, use.node->source->mNumMeshes};
        const auto place = std::ranges::find(
            listed, &source, [this](unsigned index) { return rig_.job().scene.mMeshes[index]; });
        const tinygltf::Primitive& primitive =
            element_of(mesh.primitives, static_cast<int>(place - listed.begin()), "primitive");
        const bool skinned = node.skin >= 0 && primitive.attributes.contains("JOINTS_0");
        if (!skinned && primitive.targets.empty()) {
            return;
        }
        std::vector<Rig::Joint> joints;
        if (skinned) {
            joints = joints_of(element_of(gltf_.skins, node.skin, "skin"));
        }
        rig_.bend_once(part, [&] {
            return Bending{weights_of(primitive), skinned ? joints.size() : most_joints,
                           targets_of(primitive)};
        });
        if (skinned) {
            rig_.add_skin(part, use, std::move(joints));
        }
        if (!primitive.targets.empty()) {
            const std::vector<double>& given = node.weights.empty() ? mesh.weights : node.weights;
            std::vector<float> weights{given.begin(), given.end()};
            weights.resize(primitive.targets.size());
            rig_.add_morph(use, weights);
        }
    }

    [[nodiscard]] std::vector<Rig::Joint> joints_of(const tinygltf::Skin& skin) const {
        const bool bound = skin.inverseBindMatrices >= 0;
        const std::vector<float> matrices =
            bound ? read_floats(gltf_, skin.inverseBindMatrices) : std::vector<float>{};
        if (bound && matrices.size() < 16 * skin.joints.size()) {
            throw Error{"it has fewer bind matrices than joints"};
        }
        std::vector<Rig::Joint> joints;
        for (const int index : skin.joints) {
            if (element_of(nodes_, index, "node") == nullptr) {
                throw Error{fmt::format("node {}, a joint, is not in the scene", index)};
            }
            joints.push_back({nodes_[index], bound ? glm::make_mat4(&matrices[16 * joints.size()])
                                                   : glm::mat4{1}});
        }
        return joints;
    }

    [[nodiscard]] std::size_t vertex_count(const tinygltf::Primitive& primitive) const {
        return element_of(gltf_.accessors, primitive.attributes.at("POSITION"), "accessor").count;
    }

    [[nodiscard]] std::vector<std::vector<Weight>> weights_of(
        const tinygltf::Primitive& primitive) const {
        std::vector<std::vector<Weight>> weights;
        for (int set = 0;; ++set) {
            const auto joints = primitive.attributes.find(fmt::format("JOINTS_{}", set));
            const auto shares = primitive.attributes.find(fmt::format("WEIGHTS_{}", set));
            if (joints == primitive.attributes.end() || shares == primitive.attributes.end()) {
                return weights;
            }
            const std::vector<float> indices = read_floats(gltf_, joints->second);
            const std::vector<float> amounts = read_floats(gltf_, shares->second);
            weights.resize(vertex_count(primitive));
            if (indices.size() != 4 * weights.size() || amounts.size() != indices.size()) {
                throw Error{"its weights are not as many as its vertices"};
            }
            for (std::size_t i = 0; i < indices.size(); ++i) {
                if (indices[i] >= 0 && indices[i] < most_joints) {
                    weights[i / 4].push_back({static_cast<std::uint32_t>(indices[i]), amounts[i]});
                }
            }
        }
    }

    [[nodiscard]] std::vector<MorphTarget> targets_of(const tinygltf::Primitive& primitive) const {
        std::vector<MorphTarget> targets;
        for (const std::map<std::string, int>& target : primitive.targets) {
            const auto read = [&](const char* name, std::size_t count_if_absent) {
                if (!target.contains(name)) {
                    return std::vector<glm::vec3>(count_if_absent, glm::vec3{0});
                }
                const std::vector<float> numbers = read_floats(gltf_, target.at(name));
                if (numbers.size() != 3 * vertex_count(primitive)) {
                    throw Error{"a morph target has not as many vertices as its mesh"};
                }
                std::vector<glm::vec3> vectors;
                for (std::size_t i = 0; i < numbers.size(); i += 3) {
                    vectors.push_back(glm::make_vec3(&numbers[i]));
                }
                return vectors;
            };
            for (const auto& [name, accessor] : target) {
                if (name.starts_with("COLOR") || name.starts_with("TEXCOORD")) {
                    rig_.job().warnings.push_back(
                        fmt::format("the morphing of {} is left out", name));
                }
            }
            targets.push_back({read("POSITION", vertex_count(primitive)), read("NORMAL", 0)});
        }
        return targets;
    }

    void add_clip(const tinygltf::Animation& clip) {
        static const std::map<std::string, Property> properties{{"translation", Property::position},
                                                                {"rotation", Property::rotation},
                                                                {"scale", Property::scale},
                                                                {"weights", Property::weights}};
        static const std::map<std::string, Interpolation> kinds{
            {"STEP", Interpolation::step},
            {"LINEAR", Interpolation::linear},
            {"CUBICSPLINE", Interpolation::cubic}};
        Rig::Tracks tracks;
        float seconds = 0;
        for (const tinygltf::AnimationChannel& channel : clip.channels) {
            const auto property = properties.find(channel.target_path);
            if (channel.target_node < 0 || property == properties.end()) {
                continue;
            }
            Node* node = element_of(nodes_, channel.target_node, "node");
            if (node == nullptr ||
                (property->second == Property::weights && rig_.weight_count(*node) == 0)) {
                continue;
            }
            const tinygltf::AnimationSampler& sampler =
                element_of(clip.samplers, channel.sampler, "sampler");
            if (!kinds.contains(sampler.interpolation)) {
                throw Error{
                    fmt::format("'{}' is not STEP, LINEAR or CUBICSPLINE", sampler.interpolation)};
            }
            take_authored_pose(*node, *sources_.at(node));
            AnimationTrack& track = tracks[{node, property->second}];
            track = {.interpolation = kinds.at(sampler.interpolation),
                     .times = read_floats(gltf_, sampler.input),
                     .values = read_floats(gltf_, sampler.output)};
            seconds = std::max(seconds, track.times.empty() ? 0 : track.times.back());
        }
        rig_.add_clip(clip.name, seconds, std::move(tracks));
    }

    Rig& rig_;
    const tinygltf::Model& gltf_;
    /// Indexed as in the file. Null for a node that is not in the scene.
    std::vector<Node*> nodes_;
    std::map<const Node*, const tinygltf::Node*> sources_;
};

}  // namespace

void animate_gltf(Rig& rig) {
    const tinygltf::Model& gltf = *rig.job().gltf;
    const auto morphs = [](const tinygltf::Mesh& mesh) {
        return std::ranges::any_of(mesh.primitives,
                                   [](const auto& each) { return !each.targets.empty(); });
    };
    if (!gltf.animations.empty() || !gltf.skins.empty() ||
        std::ranges::any_of(gltf.meshes, morphs)) {
        GltfReader{rig}.run();
    }
}

}  // namespace troupe::import
