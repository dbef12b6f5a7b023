#include "drivers/graphics/optics.hpp"
#include "gltf/values.hpp"

#include <algorithm>
#include <numbers>

namespace troupe::import {
namespace {

/// Viewers show pi lux as white, and older exporters wrote their lights for that. Newer exporters
/// write true lux and candela, at 683 lumens to the watt. A file with a light stronger than this is
/// taken to come from a newer exporter.
constexpr double strongest_unexposed = 300;
constexpr double lumens_per_watt = 683;

SourceCamera camera_of(const tinygltf::Camera& camera, Node* node) {
    if (camera.type == "orthographic") {
        return {.mount = {node},
                .orthographic_height = 2 * std::abs(camera.orthographic.ymag),
                .near_plane = camera.orthographic.znear,
                .far_plane = camera.orthographic.zfar};
    }
    return {.mount = {node},
            .field_of_view = glm::degrees(camera.perspective.yfov),
            .near_plane = camera.perspective.znear,
            .far_plane = camera.perspective.zfar};
}

SourceLight light_of(const tinygltf::Light& source, Node* node, double white) {
    if (source.type != "directional" && source.type != "point" && source.type != "spot") {
        throw Error{fmt::format("'{}' is not a type of light", source.type)};
    }
    SourceLight light{.mount = {node}, .kind = source.type, .range = source.range};
    set_brightness(light, vector_or(source.color, glm::vec4{1}));
    light.intensity *= source.intensity / white;
    if (source.type == "spot") {
        light.cone_degrees = 2 * glm::degrees(source.spot.outerConeAngle);
        light.cone_softness = 1 - source.spot.innerConeAngle / source.spot.outerConeAngle;
    }
    return light;
}

}  // namespace

Optics gltf_optics(Job& job) {
    const tinygltf::Model& gltf = *job.gltf;
    const bool photometric = std::ranges::any_of(
        gltf.lights, [](const auto& light) { return light.intensity > strongest_unexposed; });
    const double white = std::numbers::pi * (photometric ? lumens_per_watt : 1);

    // The tree has the file's children in the file's order, ahead of any that a driver added.
    Optics optics;
    std::vector<std::pair<const Node*, const std::vector<int>*>> parents{
        {&job.tree.root(), &gltf.scenes[gltf.defaultScene].nodes}};
    while (!parents.empty()) {
        const auto [parent, indices] = parents.back();
        parents.pop_back();
        for (std::size_t i = 0; i < std::min(indices->size(), parent->children.size()); ++i) {
            const tinygltf::Node& source = element_of(gltf.nodes, (*indices)[i], "node");
            Node* node = parent->children[i];
            if (source.camera >= 0) {
                optics.cameras.push_back(
                    camera_of(element_of(gltf.cameras, source.camera, "camera"), node));
            }
            const tinygltf::Value& lamp = member_of(source.extensions, "KHR_lights_punctual");
            if (const int light = number_or(member_of(lamp, "light"), -1); light >= 0) {
                optics.lights.push_back(
                    light_of(element_of(gltf.lights, light, "light"), node, white));
            }
            parents.emplace_back(node, &source.children);
        }
    }
    return optics;
}

}  // namespace troupe::import
