#pragma once

#include "drivers/physics/shape_builder.hpp"

#include <pugixml.hpp>

namespace troupe::import {

/// One end of a constraint.
struct Attachment {
    /// Null for the world. A node with no shape is a fixed end.
    Node* node = nullptr;
    /// In that node's space, or the model's.
    glm::dmat4 frame{1};
};

/// Gives one end a child with the `Joint` for a <rigid_constraint>. Throws `Error` for a faulty
/// constraint.
void add_joint(ShapeBuilder& builder, pugi::xml_node constraint, Attachment moving,
               Attachment reference);

}  // namespace troupe::import
