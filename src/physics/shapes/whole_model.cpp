#include "shapes/whole_model.hpp"

#include <troupe/behaviours/visual.hpp>
#include <troupe/ext/fields.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

namespace troupe::physics {
namespace {

using Json = nlohmann::json;

glm::mat4 matrix_of(const Json& node) {
    const auto [x, y, z] = node.value("position", std::array{0.0F, 0.0F, 0.0F});
    const auto [i, j, k, w] = node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F});
    const auto [wide, high, deep] = node.value("scale", std::array{1.0F, 1.0F, 1.0F});
    return glm::scale(
        glm::translate(glm::mat4{1}, {x, y, z}) * glm::mat4_cast(glm::quat{w, i, j, k}),
        {wide, high, deep});
}

void append(MeshData& whole, const MeshData& mesh, const glm::mat4& matrix) {
    if (!mesh.lines.empty() || !mesh.points.empty()) {
        return;
    }
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        whole.vertices.push_back({.position = matrix * glm::vec4{vertex.position, 1}});
    }
    for (const std::uint32_t index : mesh.indices) {
        whole.indices.push_back(first + index);
    }
}

}  // namespace

MeshData whole_model(const ModelData& model) {
    const Json root = Json::parse(model.prefab);
    MeshData whole;
    for (std::vector open{std::pair{&root, glm::mat4{1}}}; !open.empty();) {
        const auto [node, matrix] = open.back();
        open.pop_back();
        for (const Json& behaviour : node->value("behaviours", Json::array())) {
            if (behaviour.is_object() &&
                behaviour.value("type", "") == ext::description_of<Visual>().name) {
                append(whole, model.meshes.at(behaviour.value("part", 0U)), matrix);
            }
        }
        if (const auto children = node->find("children"); children != node->end()) {
            for (const Json& child : *children) {
                open.emplace_back(&child, matrix * matrix_of(child));
            }
        }
    }
    return whole;
}

}  // namespace troupe::physics
