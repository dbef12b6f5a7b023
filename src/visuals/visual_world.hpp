#pragma once

#include <troupe/ext/actors.hpp>
#include <troupe/spatial/spatial.hpp>

#include "base/dirty_set.hpp"
#include "base/growing_array.hpp"
#include "batcher.hpp"
#include "frame_poses.hpp"
#include "materials.hpp"

#include <map>
#include <unordered_set>

namespace troupe::visuals {

/// One actor's mesh, and how it was last drawn.
struct ShownMesh {
    Actor actor{};
    ext::MeshChoice mesh{};
    /// The last inherited colour and its linear form, cached because the conversion is slow.
    Color color{0, 0, 0};
    glm::vec3 linear_color{0};
    /// The serial number of the override that was applied to `material`, or 0 for none. No override
    /// has the first value.
    std::uint64_t override_serial = ~std::uint64_t{0};
    std::shared_ptr<const DrawMaterial> material{};
};

/// By their actors' ids, so the oldest comes first.
template <class Callback>
using ByActor = std::multimap<std::uint64_t, std::tuple<const ext::Drawable*, Actor, Callback>>;

/// One lane's drawables. A lane writes only its own, so no locks are needed.
struct VisualLane {
    VisualLane() { touched.enable(); }

    base::GrowingArray<ShownMesh> meshes;
    /// Indices into `meshes`, by the actor's slot. An entry may be stale if the actor shows no
    /// mesh.
    base::GrowingArray<std::uint32_t> mesh_in_slot;
    /// Indexed by the actor's slot, and 0 unless the actor is drawn. A mesh that only moves needs
    /// no other lookup.
    base::GrowingArray<visuals::Batcher::InstanceId> instance_ids;
    ByActor<ext::DrawCallback> callbacks;
    ByActor<ext::LatchCallback> latches;
    ByActor<ext::Deformer> deformers;
    std::unordered_multiset<std::uint64_t> actors_with_signs;

    /// Changes since the last frame: the slots whose meshes are new or no longer deformed, and the
    /// instances of the meshes that were removed.
    base::DirtySet touched;
    std::vector<visuals::Batcher::InstanceId> removed_instances;

    [[nodiscard]] ShownMesh* in_slot(std::uint32_t slot);
    [[nodiscard]] ShownMesh* find(Actor actor);
    [[nodiscard]] visuals::Batcher::InstanceId instance_in(std::uint32_t slot) const {
        return slot < instance_ids.size() ? instance_ids[slot] : 0;
    }
};

/// Gathers the lanes into one draw list. A frame visits only the meshes that changed or are
/// deformed.
class VisualWorld {
public:
    VisualWorld(Spatial& spatial, std::size_t most_lanes);

    [[nodiscard]] VisualLane& lane_of(Actor actor);
    [[nodiscard]] DrawList& gather(float blend, std::optional<float> aspect);
    [[nodiscard]] bool draws(Actor actor);
    [[nodiscard]] std::optional<DrawIndex> index_of(Actor actor);
    /// Valid only during `gather`.
    [[nodiscard]] glm::mat4 drawn(Actor actor) const { return poses_.matrix(actor); }

    /// Holds only the draw callbacks of subsystems.
    VisualLane subsystems;

private:
    [[nodiscard]] std::map<Actor, ext::Latch> latches() const;
    void gather_meshes();
    void gather_moves(VisualLane& lane, const ext::LaneView& view);
    /// Adds to `flipped` the slots whose meshes have been mirrored, and so must change their batch.
    void move_instances(const VisualLane& lane, const ext::LaneView& view,
                        std::span<const std::uint32_t> slots, std::vector<std::uint32_t>& flipped);
    void gather_deformed_meshes(VisualLane& lane, const ext::LaneView& view);
    void run_callbacks();
    void refresh_unless_deformed(VisualLane& lane, std::uint32_t slot, const ext::LaneView& view);
    void refresh(ShownMesh& shown, const ext::LaneView& view,
                 const ext::Deformation* deformation = nullptr);

    Spatial& spatial_;
    FramePoses poses_;
    /// The feeds are made for the first frame, so that a world that is never drawn keeps no earlier
    /// poses.
    std::optional<ext::Feed> moves_;
    std::optional<ext::Feed> restyled_;
    /// Never resized, since lanes index it in parallel.
    std::vector<VisualLane> lanes_;
    /// The most lanes that the world has had in any frame. The later ones have nothing to gather.
    unsigned lanes_seen_ = 0;
    DrawList list_;
    /// The number of mesh batches. Any later batches in the list were added by draw callbacks, for
    /// one frame.
    std::size_t mesh_batches_ = 0;
    visuals::Batcher batcher_{list_.batches};
    visuals::Materials materials_;
    std::vector<ShownMesh*> deformed_;
    /// One for each of `deformed_`. They keep their memory.
    std::vector<ext::Deformation> deformations_;
    std::vector<glm::mat4x3> joints_;
};

}  // namespace troupe::visuals
