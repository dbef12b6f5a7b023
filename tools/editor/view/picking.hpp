#pragma once

// Picking and bounds in a world's picture. `list` must be the latest list from the world's
// `Visuals`.

#include "lens.hpp"

#include <troupe/scene/live_scene.hpp>

#include <span>

namespace troupe::editor {

/// Returns these actors and all their descendants, parents first.
[[nodiscard]] std::vector<Actor> subtrees(std::vector<Actor> tops);

struct Hit {
    /// Null if the ray hits nothing.
    Actor actor{};
    float distance = std::numeric_limits<float>::infinity();
};

/// Finds the triangle that the ray hits first, of the actors that `accept` takes if it is not
/// empty. Triangles are tested as they are drawn: with skinning and morphing, and with back faces
/// culled.
[[nodiscard]] Hit pick(World& world, const DrawList& list, const ViewRay& ray,
                       const std::function<bool(Actor)>& accept = {});

/// Visits each actor that has a mesh, with the mesh's bounds.
void each_mesh(World& world, const DrawList& list,
               const std::function<void(Actor, const Box&)>& visit);

/// Returns the actor that a click on `hit` selects. If `hit` is part of a prefab or a model, the
/// click selects the instance at first, and `hit` itself once the selection is on or within that
/// instance.
[[nodiscard]] Actor chosen_by_click(const LiveScene& scene, Actor hit, Actor selected);

/// Returns the bounds of the meshes of these actors and their descendants. If they have no meshes,
/// returns the bounds of their positions.
[[nodiscard]] Box bounds_of(World& world, const DrawList& list, const std::vector<Actor>& tops);

/// Returns the orange outline of these actors and their descendants, for the world's last list.
[[nodiscard]] DrawOutline outline_of(World& world, const std::vector<Actor>& tops);

}  // namespace troupe::editor
