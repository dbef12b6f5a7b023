#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spin.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe {

void Spin::describe(BehaviourType<Spin>& type) {
    type.name("Spin")
        .doc("Turns an actor steadily about one of its own axes.")
        .needs<Hierarchy>()
        .parallel(Reads::own_actor)
        .property("axis", &Spin::axis,
                  {.doc = "The axis to turn about, in the actor's local space; any length will do"})
        .property("degrees_per_second", &Spin::degrees_per_second,
                  {.doc = "Anticlockwise as seen from the axis's tip"});
}

void Spin::update(float dt) {
    const double length = glm::length(glm::dvec3{axis});
    if (length == 0 || degrees_per_second == 0) {
        return;
    }
    const glm::vec3 direction = glm::dvec3{axis} / length;
    const glm::quat turn = glm::angleAxis(glm::radians(degrees_per_second) * dt, direction);
    auto& hierarchy = *actor().get<Hierarchy>();
    hierarchy.set_rotation(hierarchy.rotation() * turn);
}

}  // namespace troupe
