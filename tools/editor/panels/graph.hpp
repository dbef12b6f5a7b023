#pragma once

// Wires, and the diagrams that types declare, as boxes and arrows. Nothing here draws.

#include "session.hpp"

namespace troupe::editor {

/// A line in a box, which may lead to another box.
struct GraphLine {
    std::string text{};
    std::optional<std::size_t> to{};
    /// Its index among the actor's wires or bindings, or among the diagram's edges. Empty if it
    /// cannot be edited here.
    std::optional<std::size_t> place{};
    /// A binding's arrow comes from the other box.
    bool is_binding = false;
    /// The message that a wire sends.
    std::string sent{};
};

struct GraphBox {
    /// An actor's path or a subsystem's name, or the name of a diagram's node. In a diagram, it is
    /// empty for the box that stands for any node.
    std::string key{};
    std::vector<GraphLine> lines{};
    /// The boxes that follow this one in a sequence.
    std::vector<std::size_t> next{};
    std::size_t column = 0;
};

/// A diagram's boxes begin with its nodes, in their order.
using Graph = std::vector<GraphBox>;

/// Has the actors that are joined or selected. If they are many, it has only the selected ones,
/// their descendants, and what those are joined to.
[[nodiscard]] Graph graph_of_wires(Session& session);
[[nodiscard]] Graph graph_of(const Diagram& diagram, const Value& nodes, const Value& edges);

}  // namespace troupe::editor
