#pragma once

#include "batcher.hpp"
#include "core/growing_array.hpp"
#include "spatial/drawn_poses.hpp"
#include "spatial/walk.hpp"

#include <troupe/visuals/detail/exhibit.hpp>

#include <map>
#include <unordered_set>

namespace troupe::detail {

/// One actor's mesh, and how it was last drawn.
struct ShownMesh {
    Actor actor{};
    MeshChoice mesh{};
    DrawInstance instance{};
    DrawState state{};
    bool visible = false;
    bool stale = true;
};

/// A lane writes only its own, so lanes need no locks.
struct VisualLane {
    GrowingArray<ShownMesh> meshes;
    /// By the actor's slot. It may be out of date for one that shows none.
    GrowingArray<std::uint32_t> mesh_in_slot;
    /// By their actors' ids, so the oldest comes first.
    std::multimap<std::uint64_t, std::tuple<const Exhibit*, Actor, Fixture>> fixtures;
    std::unordered_multiset<std::uint64_t> actors_with_signs;
    bool changed = false;

    [[nodiscard]] ShownMesh* find(Actor actor);
};

/// Gathers the lanes into one draw list. A frame in which nothing has changed visits no mesh.
class VisualWorld {
public:
    VisualWorld(Spatial& spatial, std::size_t most_lanes);

    [[nodiscard]] VisualLane& lane_of(Actor actor);
    [[nodiscard]] DrawList& gather(float blend);
    [[nodiscard]] bool draws(Actor actor);

private:
    bool note_changes();
    void gather_meshes(float blend);
    void gather_fixtures(float blend);
    void refresh(ShownMesh& shown, float blend) const;

    Spatial& spatial_;
    /// Made for the first frame, so that a world that is never drawn keeps no earlier poses.
    std::optional<DrawnPoses> poses_;
    /// It never grows, since lanes index it side by side.
    std::vector<VisualLane> lanes_;
    DrawList list_;
    visuals::Batcher batcher_{list_.batches};
};

}  // namespace troupe::detail
