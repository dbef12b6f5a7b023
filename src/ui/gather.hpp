#pragma once

#include "fingerprint.hpp"
#include "node.hpp"

namespace troupe::ui {

/// The actors at which trees start, oldest first, whether they are shown or not.
[[nodiscard]] std::vector<Actor> find_roots(World& world);
/// Every control that is not dormant, type by type.
[[nodiscard]] std::vector<Control*> find_controls(World& world);

/// Replaces `nodes` with the shown part of a tree, and adds all that it depends on to `print`.
void gather_nodes(World& world, Actor root, std::vector<Node>& nodes, Fingerprint& print);

}  // namespace troupe::ui
