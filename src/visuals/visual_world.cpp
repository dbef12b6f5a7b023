#include "visual_world.hpp"

#include <glm/matrix.hpp>

namespace troupe::detail {

ShownMesh* VisualLane::find(Actor actor) {
    const std::uint32_t index =
        slot_of(actor) < mesh_in_slot.size() ? mesh_in_slot[slot_of(actor)] : 0;
    return index < meshes.size() && meshes[index].actor == actor ? &meshes[index] : nullptr;
}

VisualWorld::VisualWorld(Spatial& spatial, std::size_t most_lanes)
    : spatial_{spatial}, lanes_(most_lanes) {}

VisualLane& VisualWorld::lane_of(Actor actor) {
    return lanes_.at(actor.lane());
}

DrawList& VisualWorld::gather(float blend) {
    if (!poses_) {
        poses_ = std::make_unique<FramePoses>(spatial_);
    }
    list_.batches.resize(mesh_batches_);
    if (note_changes(blend)) {
        gather_meshes();
    }
    mesh_batches_ = list_.batches.size();
    gather_fixtures();
    return list_;
}

bool VisualWorld::draws(Actor actor) {
    VisualLane& lane = lane_of(actor);
    return (lane.find(actor) != nullptr || lane.actors_with_signs.contains(actor.id())) &&
           spatial_.appearance(actor).visible;
}

bool VisualWorld::note_changes(float blend) {
    std::map<Actor, Latch> latches;
    for (const VisualLane& lane : lanes_) {
        for (const auto& entry : lane.latches) {
            const auto& [owner, actor, latching] = entry.second;
            if (const std::optional<Latch> latch = latching()) {
                latches.emplace(actor, *latch);
            }
        }
    }
    bool changed = false;
    for (const Actor actor : poses_->begin_frame(blend, latches)) {
        if (ShownMesh* shown = lane_of(actor).find(actor)) {
            shown->stale = true;
            changed = true;
        }
    }
    for (VisualLane& lane : lanes_) {
        changed = std::exchange(lane.changed, false) || changed;
    }
    return changed;
}

void VisualWorld::gather_meshes() {
    for (VisualLane& lane : lanes_) {
        for (ShownMesh& shown : lane.meshes) {
            if (std::exchange(shown.stale, false)) {
                refresh(shown);
            }
            if (shown.visible) {
                batcher_.add(shown.mesh.model, shown.mesh.part, shown.state, shown.instance);
            }
        }
    }
    batcher_.finish();
}

void VisualWorld::gather_fixtures() {
    list_.gauges.clear();
    list_.labels.clear();
    list_.lights.clear();
    list_.camera.reset();
    list_.rig.reset();
    for (const VisualLane& lane : lanes_) {
        for (const auto& entry : lane.fixtures) {
            const auto& [owner, actor, fixture] = entry.second;
            fixture(poses_->matrix(actor), list_);
        }
    }
    if (list_.rig && !list_.camera) {
        list_.camera = list_.rig->head;
    }
}

void VisualWorld::refresh(ShownMesh& shown) const {
    const Appearance look = spatial_.appearance(shown.actor);
    shown.visible = look.visible;
    if (!look.visible) {
        return;
    }
    const ModelData& model = *shown.mesh.model;
    const MaterialData& material = model.materials[model.meshes[shown.mesh.part].material];
    const glm::mat4 world = poses_->matrix(shown.actor);
    const float opacity = look.opacity.value_or(1);
    shown.instance = {
        .world = glm::mat4x3{world},
        .color = {look.color ? linear(*look.color) : glm::vec3{material.base_color}, opacity}};
    shown.state = {.cutout = look.cutout,
                   .blended = opacity < 1 || material.alpha_mode == AlphaMode::blend,
                   .mirrored = glm::determinant(glm::mat3{world}) < 0,
                   .lit = shown.mesh.lit};
}

}  // namespace troupe::detail
