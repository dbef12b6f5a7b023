#pragma once

#include "cell.hpp"

namespace troupe::ui {

/// Adds the marks of one node, without its children.
void paint_node(const Node& node, const Context& context, Attention attention, Marks& marks);

}  // namespace troupe::ui
