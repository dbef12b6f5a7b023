#pragma once

#include "batcher.hpp"
#include "core/growing_array.hpp"
#include "frame_poses.hpp"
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

/// By their actors' ids, so the oldest comes first.
template <class Callback>
using ByActor = std::multimap<std::uint64_t, std::tuple<const Exhibit*, Actor, Callback>>;

/// A lane writes only its own, so lanes need no locks.
struct VisualLane {
    GrowingArray<ShownMesh> meshes;
    /// By the actor's slot. It may be out of date for one that shows none.
    GrowingArray<std::uint32_t> mesh_in_slot;
    ByActor<Fixture> fixtures;
    ByActor<Latching> latches;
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
    /// During `gather`.
    [[nodiscard]] glm::mat4 drawn(Actor actor) const { return poses_->matrix(actor); }

private:
    bool note_changes(float blend);
    void gather_meshes();
    void gather_fixtures();
    void refresh(ShownMesh& shown) const;

    Spatial& spatial_;
    /// Made for the first frame, so that a world that is never drawn keeps no earlier poses.
    std::unique_ptr<FramePoses> poses_;
    /// It never grows, since lanes index it side by side.
    std::vector<VisualLane> lanes_;
    DrawList list_;
    /// Those after them in the list were added by fixtures, for one frame.
    std::size_t mesh_batches_ = 0;
    visuals::Batcher batcher_{list_.batches};
};

}  // namespace troupe::detail
