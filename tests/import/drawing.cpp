#include "drawing.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

namespace troupe::test {
namespace {

using Json = nlohmann::json;

glm::vec3 vector_in(const Json& object, const char* key, float otherwise) {
    const auto [x, y, z] = object.value(key, std::array{otherwise, otherwise, otherwise});
    return {x, y, z};
}

glm::mat4 matrix_of(const Json& actor) {
    const auto [x, y, z, w] = actor.value("rotation", std::array<float, 4>{0, 0, 0, 1});
    return glm::translate(glm::mat4{1}, vector_in(actor, "position", 0)) *
           glm::mat4_cast(glm::quat{w, x, y, z}) *
           glm::scale(glm::mat4{1}, vector_in(actor, "scale", 1));
}

Drawing::Optic optic_of(const Json& behaviour, const glm::mat4& world) {
    Drawing::Optic optic{.position = world[3],
                         .forward = -glm::normalize(world[2]),
                         .color = vector_in(behaviour, "color", 0),
                         .kind = behaviour.value("kind", "camera")};
    for (const auto& [name, value] : behaviour.items()) {
        if (value.is_number() || value.is_boolean()) {
            optic.fields[name] = value.get<float>();
        }
    }
    return optic;
}

void add(Drawing& drawing, const ModelData& model, const Json& actor, const std::string& path,
         const glm::mat4& world) {
    for (const Json& behaviour : actor.value("behaviours", Json::array())) {
        if (behaviour.at("type") == "Visual") {
            const MeshData& mesh = model.meshes.at(behaviour.at("part"));
            drawing.materials[path] = model.materials.at(mesh.material);
            for (const std::uint32_t index : mesh.indices) {
                drawing.corners[path].emplace_back(world *
                                                   glm::vec4{mesh.vertices[index].position, 1});
            }
        } else if (behaviour.at("type") == "Camera" || behaviour.at("type") == "Light") {
            drawing.optics[path] = optic_of(behaviour, world);
        }
    }
    for (const Json& child : actor.value("children", Json::array())) {
        add(drawing, model, child, path + "/" + child.at("name").get<std::string>(),
            world * matrix_of(child));
    }
}

}  // namespace

Drawing::Drawing(const ModelData& model) {
    add(*this, model, Json::parse(model.prefab), "", glm::mat4{1});
}

bool near(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-4F;
}

}  // namespace troupe::test
