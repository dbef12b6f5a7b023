#pragma once

#include <troupe/scene/live_scene.hpp>

namespace troupe::editor {

/// A wire or a binding, in the direction in which its messages or values flow.
struct Connection {
    Actor from{};
    Actor to{};
    bool binding = false;
    std::string label{};
    /// For a wire, the message that it sends.
    std::string sent{};
    /// Its index among the links that this file gives its actor. Empty if it is inherited.
    std::optional<std::size_t> place{};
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

/// The connections that these actors hold. One end of each may be a subsystem, or null.
[[nodiscard]] std::vector<Connection> connections_of(const LiveScene& scene,
                                                     const std::vector<Actor>& actors);
/// Every actor of a small world, or else the first of the selected ones.
[[nodiscard]] std::vector<Actor> actors_to_ask(World& world, const std::vector<Actor>& selection);

/// Call this after the world's `Visuals` has produced a draw list.
[[nodiscard]] Survey survey(World& world, const LiveScene& scene,
                            const std::vector<Actor>& selection);

}  // namespace troupe::editor
