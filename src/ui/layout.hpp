#pragma once

// Every layout is a grid of tracks: a column has one track across and one for each child down, and
// a `free` layout has one each way. Each axis is solved in two passes. Sizes go up the tree, as
// the least that a node can do with and what it wants, and rectangles then come down. Widths are
// settled first, since wrapped text needs its width to know its height.
//
// Text is measured portably, so a layout is the same on every machine.

#include "node.hpp"

#include <span>

namespace troupe::ui {

/// Lays out a tree in the world, around its actor's origin.
void lay_out_in_world(std::span<Node> nodes, const Context& context);
/// Lays out a tree around the centre of a view of that size. Returns the factor by which the tree
/// must be shrunk to fit, which is at most 1.
[[nodiscard]] float lay_out_on_screen(std::span<Node> nodes, const Context& context,
                                      glm::vec2 view);

/// The part of a node's rectangle that is inside its padding.
[[nodiscard]] Rect inside(const Node& node, const Context& context);

struct ScrollBar {
    Rect track;
    Rect thumb;
};
/// Empty if the node cannot scroll along that axis.
[[nodiscard]] std::optional<ScrollBar> scroll_bar(const Node& node, int axis,
                                                  const Context& context);

}  // namespace troupe::ui
