#pragma once

#include <troupe/scene/live_scene.hpp>

namespace troupe::editor {

/// A wire or a binding, in the direction in which its messages or values flow.
struct Connection {
    Actor from{};
    Actor to{};
    bool binding = false;
    std::string label{};
};

/// What the viewport shows of a world besides its picture.
struct Survey {
    /// The actors that have no mesh to click on.
    std::vector<Actor> marked{};
    /// The grids that can be snapped to, parents first.
    std::vector<Actor> grids{};
    /// In a large world, this has only the connections that the selected actors hold.
    std::vector<Connection> connections{};
};

/// Call this after the world's `Visuals` has produced a draw list.
[[nodiscard]] Survey survey(World& world, const LiveScene& scene,
                            const std::vector<Actor>& selection);

}  // namespace troupe::editor
