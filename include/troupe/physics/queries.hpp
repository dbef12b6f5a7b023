#pragma once

// The arguments to the queries of `Physics`.
//
//     auto& physics = world.subsystem<troupe::Physics>();
//     for (troupe::Actor near : physics.overlap({.position = blast, .size = glm::vec3{6}})) {
//         near.send(Damage{20});
//     }

#include <troupe/behaviours/shape.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe {

/// A volume to sweep or to overlap, in the world's space.
struct TROUPE_API QueryShape {
    /// A box, a sphere, a capsule or a cylinder.
    ShapeKind kind = ShapeKind::sphere;
    /// The position of its centre.
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    /// Full extents.
    glm::vec3 size{1};

    static void describe(StructType<QueryShape>& type);
};

/// Which shapes a query can find.
struct TROUPE_API QueryFilter {
    /// If unset, every layer is searched. The shapes' own masks are ignored.
    std::optional<std::vector<std::string>> layers{};
    /// The query skips this actor and its descendants.
    Actor ignore{};
    bool triggers = false;

    static void describe(StructType<QueryFilter>& type);
};

}  // namespace troupe
