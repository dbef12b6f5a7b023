#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/matrix.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>

#include <string>

namespace troupe {

void Hierarchy::describe(BehaviourType<Hierarchy>& type) {
    type.name("Hierarchy")
        .doc("Gives an actor a pose relative to its parent.")
        .needs<Spatial>()
        .attaches<&Hierarchy::attach>()
        .property("position", &Hierarchy::position, &Hierarchy::set_position, {.doc = "In metres"})
        .property("rotation", &Hierarchy::rotation, &Hierarchy::set_rotation,
                  {.doc = "A quaternion [x, y, z, w], or [pitch, yaw, roll] in degrees"})
        .property("scale", &Hierarchy::scale, &Hierarchy::set_scale,
                  {.doc = "One factor for all axes, or one for each axis"})
        .uniform("scale");
    ext::mark_well_known(type, 0);
    ext::expose<&Hierarchy::world_position>(type, "world_position()", "The position in the world");
    ext::expose<&Hierarchy::world_rotation>(type, "world_rotation()", "The rotation in the world");
    ext::expose<&Hierarchy::set_world_position>(type, "set_world_position(position)",
                                                "Moves the actor to a point in the world");
    ext::expose<&Hierarchy::set_world_rotation>(type, "set_world_rotation(rotation)",
                                                "Gives the actor a rotation in the world");
    ext::expose<&Hierarchy::set_pose>(type, "set_pose(position, rotation)",
                                      "Sets the local position and rotation together");
}

void Hierarchy::set_doubtful_pose(ext::Float4 position, ext::Float4 rotation) {
    const ext::Float4 checked = finite(vector_in(position), "position");
    transform_.write(checked, normalized(rotation));
}

glm::quat Hierarchy::world_rotation() const {
    const Actor parent = actor().parent();
    return parent ? world().subsystem<Spatial>().world_rotation(parent) * rotation() : rotation();
}

void Hierarchy::set_world_position(glm::vec3 position) {
    const Actor parent = actor().parent();
    if (!parent) {
        set_position(position);
        return;
    }
    const glm::dmat4 above = world().subsystem<Spatial>().world_matrix(parent);
    if (glm::determinant(above) != 0) {
        set_position(glm::vec3{glm::inverse(above) * glm::dvec4{position, 1}});
    }
}

void Hierarchy::set_world_rotation(glm::quat rotation) {
    const Actor parent = actor().parent();
    set_rotation(parent ? glm::conjugate(world().subsystem<Spatial>().world_rotation(parent)) *
                              rotation
                        : rotation);
}

ext::Float4 Hierarchy::normalized(ext::Float4 q) {
    const glm::dquat exact{q[3], q[0], q[1], q[2]};
    const double length = glm::length(exact);
    if (!std::isfinite(length)) {
        refuse("rotation");
    }
    if (length == 0) {
        throw Error{"a rotation cannot be all zeros; no rotation is [0, 0, 0, 1]"};
    }
    const glm::quat rounded{exact / length};
    return ext::Float4{rounded.x, rounded.y, rounded.z, rounded.w};
}

void Hierarchy::refuse(const char* property) {
    throw Error{std::string{"a "} + property + " must be finite, with no NaN or infinity"};
}

}  // namespace troupe
