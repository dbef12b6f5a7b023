#pragma once

#include "interaction.hpp"

namespace troupe::ui {

/// The tree as the draw list has it. Its marks are painted again only if they would differ.
[[nodiscard]] DrawPanel drawn_panel(const Interaction& ui, Surface& surface, const glm::mat4& pose);

/// A tree on screen is drawn over a hand's ray, so this adds a dot where the ray meets it.
void add_ray_dots(const Interaction& ui, DrawList& list);

/// For `Subsystem::dump`.
void add_to_dump(const Interaction& ui, Actor actor, Value::Map& entries);

}  // namespace troupe::ui
