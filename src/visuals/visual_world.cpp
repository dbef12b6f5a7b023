#include "visual_world.hpp"

#include <bit>

namespace troupe::detail {
namespace {

glm::vec3 base_color_of(ShownMesh& shown, const std::optional<Color>& color,
                        const MaterialData& material) {
    if (!color) {
        return material.base_color;
    }
    if (std::exchange(shown.color, *color) != *color) {
        shown.linear_color = linear(*color);
    }
    return shown.linear_color;
}

/// Whether the determinant is negative. A matrix and its transpose have the same.
[[gnu::always_inline]] inline bool mirrors(Row a, Row b, Row c) {
    const auto turned = [](Row row) { return __builtin_shufflevector(row, row, 1, 2, 0, 3); };
    const Row terms = turned(a * turned(b) - turned(a) * b) * c;
    return terms[0] + terms[1] + terms[2] < 0;
}

bool mirrors(const glm::mat4& world) {
    return mirrors(std::bit_cast<Row>(world[0]), std::bit_cast<Row>(world[1]),
                   std::bit_cast<Row>(world[2]));
}

[[gnu::always_inline]] inline glm::mat4x3 to_columns(const Affine& affine) {
    const auto& [x, y, z] = affine.rows;
    return std::bit_cast<glm::mat4x3>(std::array{
        Row{x[0], y[0], z[0], x[1]}, Row{y[1], z[1], x[2], y[2]}, Row{z[2], x[3], y[3], z[3]}});
}

}  // namespace

ShownMesh* VisualLane::in_slot(std::uint32_t slot) {
    const std::uint32_t index = slot < mesh_in_slot.size() ? mesh_in_slot[slot] : 0;
    return index < meshes.size() && slot_of(meshes[index].actor) == slot ? &meshes[index] : nullptr;
}

ShownMesh* VisualLane::find(Actor actor) {
    ShownMesh* shown = in_slot(slot_of(actor));
    return shown != nullptr && shown->actor == actor ? shown : nullptr;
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
    gather_meshes(poses_->begin_frame(blend, latches()));
    mesh_batches_ = list_.batches.size();
    gather_fixtures();
    return list_;
}

bool VisualWorld::draws(Actor actor) {
    VisualLane& lane = lane_of(actor);
    return (lane.find(actor) != nullptr || lane.actors_with_signs.contains(actor.id())) &&
           spatial_.appearance(actor).visible;
}

std::optional<DrawIndex> VisualWorld::index_of(Actor actor) {
    VisualLane& lane = lane_of(actor);
    const visuals::Batcher::Seat seat = lane.seat_in(slot_of(actor));
    if (seat == 0 || lane.find(actor) == nullptr) {
        return std::nullopt;
    }
    return batcher_.index_of(seat);
}

std::map<Actor, Latch> VisualWorld::latches() const {
    std::map<Actor, Latch> latches;
    for (const VisualLane& lane : lanes_) {
        for (const auto& entry : lane.latches) {
            const auto& [owner, actor, latching] = entry.second;
            if (const std::optional<Latch> latch = latching()) {
                latches.emplace(actor, *latch);
            }
        }
    }
    return latches;
}

void VisualWorld::gather_meshes(std::span<const LaneChanges> changes) {
    for (VisualLane& lane : lanes_) {
        for (const visuals::Batcher::Seat seat : lane.vacated) {
            batcher_.remove(seat);
        }
        lane.vacated.clear();
    }
    for (const LaneChanges& changed : changes) {
        VisualLane& lane = lanes_.at(changed.space->lane.number);
        // The moves come first, as all else overrules them.
        gather_moves(lane, changed);
        for (const auto slots : {lane.touched.slots(), std::span{changed.restyled}}) {
            for (const std::uint32_t slot : slots) {
                refresh_unless_bent(lane, slot, *changed.space);
            }
        }
        lane.touched.clear();
        gather_bent_meshes(lane);
    }
    for (const Actor actor : poses_->latched()) {
        refresh_unless_bent(lane_of(actor), slot_of(actor), *poses_->space_of(actor));
    }
    batcher_.finish();
}

void VisualWorld::gather_moves(VisualLane& lane, const LaneChanges& changes) {
    for (const std::uint32_t slot : changes.moved) {
        const visuals::Batcher::Seat seat = lane.seat_in(slot);
        if (seat == 0 || batcher_.key_of(seat).joint_count != 0) {
            continue;
        }
        const Affine world = poses_->unlatched(slot, *changes.space);
        if (const auto& [x, y, z] = world.rows;
            mirrors(x, y, z) == batcher_.key_of(seat).state.mirrored) {
            batcher_.move(seat, to_columns(world));
        } else {
            refresh_unless_bent(lane, slot, *changes.space);
        }
    }
}

void VisualWorld::gather_bent_meshes(VisualLane& lane) {
    for (auto entry = lane.deformers.begin(); entry != lane.deformers.end();) {
        const Actor actor = std::get<Actor>(entry->second);
        ShownMesh* shown = lane.find(actor);
        deformation_.morph_weights.clear();
        deformation_.joints.clear();
        for (const auto end = lane.deformers.upper_bound(entry->first); entry != end; ++entry) {
            if (shown != nullptr) {
                std::get<Deformer>(entry->second)(deformation_);
            }
        }
        if (shown == nullptr || !actor) {
            continue;
        }
        const MeshData& mesh = shown->mesh.model->meshes[shown->mesh.part];
        deformation_.morph_weights.resize(mesh.morph_targets.size());
        if (mesh.influences.empty()) {
            deformation_.joints.clear();
        }
        refresh(*shown, *poses_->space_of(actor), &deformation_);
    }
}

void VisualWorld::gather_fixtures() {
    list_.gauges.clear();
    list_.labels.clear();
    list_.lights.clear();
    list_.lines.clear();
    list_.camera.reset();
    list_.rig.reset();
    list_.sky.reset();
    list_.fog.reset();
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

void VisualWorld::refresh_unless_bent(VisualLane& lane, std::uint32_t slot, Space& space) {
    ShownMesh* shown = lane.in_slot(slot);
    if (shown != nullptr && shown->actor &&
        (lane.deformers.empty() || !lane.deformers.contains(shown->actor.id()))) {
        refresh(*shown, space);
    }
}

void VisualWorld::refresh(ShownMesh& shown, Space& space, const Deformation* deformation) {
    const std::uint32_t slot = slot_of(shown.actor);
    visuals::Batcher::Seat& seat = lanes_[space.lane.number].seats[slot];
    // Each value is read where it is used: copying an `Appearance` would take a third of the time.
    if (!space.visible.of(slot).value_or(true)) {
        if (seat != 0) {
            batcher_.remove(std::exchange(seat, 0));
        }
        return;
    }
    const auto& [model, part, lit] = shown.mesh;
    const Finish* finish = space.finish.of(slot).value_or(nullptr);
    const std::uint64_t serial = finish == nullptr ? 0 : finish->serial();
    if (std::exchange(shown.finish, serial) != serial) {
        shown.material = finish == nullptr ? nullptr : materials_.finished(model, part, *finish);
    }
    const MaterialData& material =
        shown.material ? shown.material->data : model->materials[model->meshes[part].material];
    const float opacity = space.opacity.of(slot).value_or(1);
    const bool skinned = deformation != nullptr && !deformation->joints.empty();
    glm::mat4 world = skinned ? deformation->joints[0] : poses_->matrix(shown.actor, space);
    visuals::Batcher::Key key{
        .model = model.get(),
        .material = shown.material.get(),
        .part = part,
        .state = {.cutout = space.cutout.of(slot),
                  .blended = opacity < 1 || material.alpha_mode == AlphaMode::blend,
                  .mirrored = mirrors(world),
                  .lit = lit && !material.unlit}};
    if (deformation != nullptr) {
        key.joint_count = static_cast<std::uint32_t>(deformation->joints.size());
        key.weight_count = static_cast<std::uint32_t>(deformation->morph_weights.size());
    }
    if (seat != 0 && batcher_.key_of(seat) != key) {
        batcher_.remove(std::exchange(seat, 0));
    }
    if (seat == 0) {
        seat = batcher_.add(key, model, shown.material);
    }
    if (deformation != nullptr) {
        // Joints are kept relative to the first one's place, so that they stay precise far away.
        joints_.clear();
        for (const glm::mat4& joint : deformation->joints) {
            joints_.emplace_back(joint)[3] -= glm::vec3{world[3]};
        }
        world = skinned ? glm::mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, world[3]} : world;
        batcher_.write(seat, joints_, deformation->morph_weights);
    }
    batcher_.write(seat, {glm::mat4x3{world},
                          {base_color_of(shown, space.color.of(slot), material), opacity}});
}

}  // namespace troupe::detail
