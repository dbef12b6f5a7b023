#pragma once

// What is where in a world's picture. `list` is the one that its `Visuals` gave last.

#include "lens.hpp"

#include <troupe/scene/live_scene.hpp>

#include <span>

namespace troupe::editor {

/// These and all their descendants, parents first.
[[nodiscard]] std::vector<Actor> subtrees(std::vector<Actor> tops);

/// The actor whose triangles are met first, as they are drawn: bent, and not from behind.
[[nodiscard]] Actor pick(World& world, const DrawList& list, const Sight& sight);

/// What a click on an actor selects. One that comes with a prefab or a model gives its instance at
/// first, and itself once the selection is on or within that instance.
[[nodiscard]] Actor chosen_by_click(const LiveScene& scene, Actor hit, Actor selected);

/// Around the meshes of these actors and their descendants, or with none around their places.
[[nodiscard]] Box bounds_of(World& world, const DrawList& list, const std::vector<Actor>& tops);

/// The meshes of these actors and their descendants alone, in white on black.
[[nodiscard]] DrawList silhouettes(World& world, const DrawList& list,
                                   const std::vector<Actor>& tops);

}  // namespace troupe::editor
