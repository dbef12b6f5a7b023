#pragma once

#include "support/play.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/physics/physics.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe::test {

inline Registry with_physics() {
    Registry registry = stock_registry();
    add_physics(registry);
    return registry;
}

/// A static floor, 100 m across, whose top is at y = 0.
inline const std::string floor_actor =
    R"({"name": "floor", "position": [0, -0.5, 0],
        "behaviours": [{"type": "Shape", "size": [100, 1, 100]}]},)";

/// A scene of these actors, which may end with a comma.
struct Lab : Play {
    explicit Lab(const std::string& actors, const Registry& registry = with_physics())
        : Play{R"({"troupe": 1, "actors": [)" + actors + "]}", registry} {}

    [[nodiscard]] Body& body(std::string_view path) const { return *at(path).get<Body>(); }
    void switch_gravity_off() { world.subsystem<Physics>().gravity = glm::vec3{0}; }
};

inline bool within(float tolerance, glm::vec3 a, glm::vec3 b) {
    INFO(a.x, ", ", a.y, ", ", a.z);
    const bool is_near = glm::distance(a, b) <= tolerance;
    WARN(is_near);
    return is_near;
}

}  // namespace troupe::test
