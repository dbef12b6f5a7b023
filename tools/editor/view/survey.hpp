#pragma once

#include <troupe/scene/live_scene.hpp>

namespace troupe::editor {

/// A wire or a binding, the way that messages or values go.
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
    /// Those that snap, parents first.
    std::vector<Actor> grids{};
    /// In a large world, only those that the selection holds.
    std::vector<Connection> connections{};
};

/// Ask after the world's `Visuals` has given a list.
[[nodiscard]] Survey survey(World& world, const LiveScene& scene,
                            const std::vector<Actor>& selection);

}  // namespace troupe::editor
