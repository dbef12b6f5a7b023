#include "gltf/instances.hpp"

#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <tuple>

namespace troupe::import {
namespace {

/// One node for each instance, with nothing but its pose.
std::vector<tinygltf::Node> instances_of(const tinygltf::Model& gltf,
                                         const tinygltf::Value& attributes) {
    using Node = tinygltf::Node;
    const int any = number_or(attributes.Get(attributes.Keys().front()), -1);
    std::vector<Node> instances(element_of(gltf.accessors, any, "accessor").count);
    for (const auto& [name, width, part] : {std::tuple{"TRANSLATION", 3U, &Node::translation},
                                            {"ROTATION", 4U, &Node::rotation},
                                            {"SCALE", 3U, &Node::scale}}) {
        if (!attributes.Has(name)) {
            continue;
        }
        const std::vector<float> numbers = read_floats(gltf, number_or(attributes.Get(name), -1));
        if (numbers.size() != width * instances.size()) {
            throw Error{fmt::format("a node has not one {} for each of its instances", name)};
        }
        for (std::size_t i = 0; i < instances.size(); ++i) {
            const std::span own = std::span{numbers}.subspan(i * width, width);
            (instances[i].*part).assign(own.begin(), own.end());
        }
    }
    // A rotation that was stored in bytes is not quite of unit length.
    for (Node& instance : instances) {
        const glm::vec4 turn = glm::normalize(vector_or(instance.rotation, {0, 0, 0, 1}));
        instance.rotation = {turn.x, turn.y, turn.z, turn.w};
    }
    return instances;
}

/// Channels that animate the node's morph weights must animate its instances' weights too.
void share_weight_channels(tinygltf::Model& gltf, int node, std::span<const int> instances) {
    for (tinygltf::Animation& clip : gltf.animations) {
        for (tinygltf::AnimationChannel channel : std::vector{clip.channels}) {
            if (channel.target_node == node && channel.target_path == "weights") {
                for (const int instance : instances) {
                    channel.target_node = instance;
                    clip.channels.push_back(channel);
                }
            }
        }
    }
}

}  // namespace

void expand_instances(tinygltf::Model& gltf, std::vector<std::string>& warnings) {
    const auto count = static_cast<int>(gltf.nodes.size());
    for (int index = 0; index < count; ++index) {
        const tinygltf::Node node = gltf.nodes[index];
        const tinygltf::Value& attributes =
            member_of(member_of(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        if (node.mesh < 0 || attributes.Keys().empty()) {
            continue;
        }
        if (node.skin >= 0) {
            warnings.emplace_back(
                "the poses of a skinned mesh's instances are left out, since its joints place it");
        }
        std::vector<int> added;
        for (tinygltf::Node& instance : instances_of(gltf, attributes)) {
            added.push_back(static_cast<int>(gltf.nodes.size()));
            instance.name =
                fmt::format("{}.{}", node.name.empty() ? "instance" : node.name, added.size());
            instance.mesh = node.mesh;
            instance.skin = node.skin;
            instance.weights = node.weights;
            gltf.nodes.push_back(std::move(instance));
        }
        share_weight_channels(gltf, index, added);
        tinygltf::Node& holder = gltf.nodes[index];
        holder.mesh = holder.skin = -1;
        holder.children.insert(holder.children.end(), added.begin(), added.end());
    }
}

}  // namespace troupe::import
