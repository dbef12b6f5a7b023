#include "visual_world.hpp"

#include "base/slices.hpp"

#include <troupe/ext/parallel.hpp>
#include <troupe/ext/worlds.hpp>

#include <array>
#include <bit>

#include <glm/matrix.hpp>

namespace troupe::visuals {
namespace {

glm::vec3 base_color_of(ShownMesh& shown, const std::optional<Color>& color,
                        const MaterialData& material) {
    if (!color) {
        return material.base_color;
    }
    if (std::exchange(shown.color, *color) != *color) {
        shown.linear_color = ext::linear(*color);
    }
    return shown.linear_color;
}

void deform(const VisualLane& lane, const ShownMesh& shown, ext::Deformation& deformation) {
    deformation.morph_weights.clear();
    deformation.joints.clear();
    for (auto [entry, end] = lane.deformers.equal_range(shown.actor.id()); entry != end; ++entry) {
        std::get<ext::Deformer>(entry->second)(deformation);
    }
    const MeshData& mesh = shown.mesh.model->meshes[shown.mesh.part];
    deformation.morph_weights.resize(mesh.morph_targets.size());
    if (mesh.influences.empty()) {
        deformation.joints.clear();
    }
}

}  // namespace

ShownMesh* VisualLane::in_slot(std::uint32_t slot) {
    const std::uint32_t index = slot < mesh_in_slot.size() ? mesh_in_slot[slot] : 0;
    return index < meshes.size() && ext::index_of(meshes[index].actor) == slot ? &meshes[index]
                                                                               : nullptr;
}

ShownMesh* VisualLane::find(Actor actor) {
    ShownMesh* shown = in_slot(ext::index_of(actor));
    return shown != nullptr && shown->actor == actor ? shown : nullptr;
}

VisualWorld::VisualWorld(Spatial& spatial, std::size_t most_lanes)
    : spatial_{spatial}, poses_{spatial.world()}, lanes_(most_lanes) {}

VisualLane& VisualWorld::lane_of(Actor actor) {
    return lanes_.at(actor.lane());
}

DrawList& VisualWorld::gather(float blend, std::optional<float> aspect) {
    list_.aspect = aspect;
    if (!moves_) {
        moves_.emplace(spatial_.world(), ext::Feed::Of::drawn_moves);
        restyled_.emplace(spatial_.world(), ext::Feed::Of::appearance);
    }
    lanes_seen_ = std::max(lanes_seen_, ext::lane_count(spatial_.world()));
    const World& world = spatial_.world();
    list_.seconds = world.time() - (world.paused() ? 0 : 1 - blend) / world.steps_per_second();
    list_.batches.resize(mesh_batches_);
    poses_.begin_frame(blend, latches());
    gather_meshes();
    mesh_batches_ = list_.batches.size();
    run_callbacks();
    return list_;
}

bool VisualWorld::draws(Actor actor) {
    VisualLane& lane = lane_of(actor);
    return (lane.find(actor) != nullptr || lane.actors_with_signs.contains(actor.id())) &&
           spatial_.appearance(actor).visible;
}

std::optional<DrawIndex> VisualWorld::index_of(Actor actor) {
    VisualLane& lane = lane_of(actor);
    const visuals::Batcher::InstanceId instance_id = lane.instance_in(ext::index_of(actor));
    if (instance_id == 0 || lane.find(actor) == nullptr) {
        return std::nullopt;
    }
    return batcher_.index_of(instance_id);
}

std::map<Actor, ext::Latch> VisualWorld::latches() const {
    std::map<Actor, ext::Latch> latches;
    for (const VisualLane& lane : std::span{lanes_}.first(lanes_seen_)) {
        for (const auto& entry : lane.latches) {
            const auto& [owner, actor, callback] = entry.second;
            if (const std::optional<ext::Latch> latch = callback()) {
                latches.emplace(actor, *latch);
            }
        }
    }
    return latches;
}

void VisualWorld::gather_meshes() {
    for (VisualLane& lane : std::span{lanes_}.first(lanes_seen_)) {
        for (const visuals::Batcher::InstanceId instance_id : lane.removed_instances) {
            batcher_.remove(instance_id);
        }
        lane.removed_instances.clear();
    }
    for (unsigned number = 0; number < ext::lane_count(spatial_.world()); ++number) {
        VisualLane& lane = lanes_.at(number);
        const ext::LaneView view{spatial_.world(), number};
        // Moves are applied first, since every other change overrides them.
        gather_moves(lane, view);
        for (const auto slots : {lane.touched.slots(), restyled_->take(number)}) {
            for (const std::uint32_t slot : slots) {
                refresh_unless_deformed(lane, slot, view);
            }
        }
        lane.touched.clear();
        gather_deformed_meshes(lane, view);
    }
    for (const Actor actor : poses_.latched()) {
        refresh_unless_deformed(lane_of(actor), ext::index_of(actor),
                                {spatial_.world(), actor.lane()});
    }
    batcher_.finish();
}

void VisualWorld::gather_moves(VisualLane& lane, const ext::LaneView& view) {
    constexpr std::size_t slice_size = 4096;
    const std::span<const std::uint32_t> moved = moves_->take(view.lane());
    std::vector<std::vector<std::uint32_t>> flipped(base::Slices{moved.size(), slice_size}.count());
    ext::parallel_for(spatial_.world(), moved.size(), slice_size,
                      [&](std::size_t first, std::size_t end) {
                          move_instances(lane, view, moved.subspan(first, end - first),
                                         flipped[first / slice_size]);
                      });
    for (const std::vector<std::uint32_t>& slots : flipped) {
        for (const std::uint32_t slot : slots) {
            refresh_unless_deformed(lane, slot, view);
        }
    }
}

void VisualWorld::move_instances(const VisualLane& lane, const ext::LaneView& view,
                                 std::span<const std::uint32_t> slots,
                                 std::vector<std::uint32_t>& flipped) {
    // Poses are fetched in groups that stay in the fastest cache.
    constexpr std::size_t group_size = 64;
    std::array<ext::LaneView::Pose, group_size> poses;
    while (!slots.empty()) {
        const std::span<const std::uint32_t> group =
            slots.first(std::min(slots.size(), group_size));
        slots = slots.subspan(group.size());
        view.drawn_poses(group, poses_.blend(), poses.data());
        for (std::size_t index = 0; index < group.size(); ++index) {
            const Batcher::InstanceId instance_id = lane.instance_in(group[index]);
            if (instance_id != 0 &&
                !batcher_.move(instance_id, poses[index].world, poses[index].mirrored)) {
                flipped.push_back(group[index]);
            }
        }
    }
}

void VisualWorld::gather_deformed_meshes(VisualLane& lane, const ext::LaneView& view) {
    constexpr std::size_t slice_size = 16;
    deformed_.clear();
    for (auto entry = lane.deformers.begin(); entry != lane.deformers.end();
         entry = lane.deformers.upper_bound(entry->first)) {
        if (const Actor actor = std::get<Actor>(entry->second);
            actor && lane.find(actor) != nullptr) {
            deformed_.push_back(lane.find(actor));
        }
    }
    deformations_.resize(std::max(deformations_.size(), deformed_.size()));
    ext::parallel_for(spatial_.world(), deformed_.size(), slice_size,
                      [&](std::size_t first, std::size_t end) {
                          for (std::size_t index = first; index < end; ++index) {
                              deform(lane, *deformed_[index], deformations_[index]);
                          }
                      });
    for (std::size_t index = 0; index < deformed_.size(); ++index) {
        refresh(*deformed_[index], view, &deformations_[index]);
    }
}

void VisualWorld::run_callbacks() {
    list_.gauges.clear();
    list_.labels.clear();
    list_.panels.clear();
    list_.lights.clear();
    list_.lines.clear();
    list_.particles.clear();
    list_.texture_cameras.clear();
    list_.outlines.clear();
    list_.camera.reset();
    list_.rig.reset();
    list_.sky.reset();
    list_.fog.reset();
    for (const VisualLane& lane : std::span{lanes_}.first(lanes_seen_)) {
        for (const auto& entry : lane.callbacks) {
            const auto& [owner, actor, callback] = entry.second;
            callback(poses_.matrix(actor), list_);
        }
    }
    if (list_.rig && !list_.camera) {
        list_.camera = list_.rig->head;
    }
    for (const auto& entry : subsystems.callbacks) {
        std::get<ext::DrawCallback>(entry.second)(glm::mat4{1}, list_);
    }
}

void VisualWorld::refresh_unless_deformed(VisualLane& lane, std::uint32_t slot,
                                          const ext::LaneView& view) {
    ShownMesh* shown = lane.in_slot(slot);
    if (shown != nullptr && shown->actor &&
        (lane.deformers.empty() || !lane.deformers.contains(shown->actor.id()))) {
        refresh(*shown, view);
    }
}

void VisualWorld::refresh(ShownMesh& shown, const ext::LaneView& view,
                          const ext::Deformation* deformation) {
    const std::uint32_t slot = ext::index_of(shown.actor);
    visuals::Batcher::InstanceId& instance_id = lanes_[view.lane()].instance_ids[slot];
    // Each value is read where it is used: copying an `Appearance` would take a third of the time.
    if (!view.visible(slot)) {
        if (instance_id != 0) {
            batcher_.remove(std::exchange(instance_id, 0));
        }
        return;
    }
    const auto& [model, part, lit, shadows, variant] = shown.mesh;
    const ext::MaterialOverride* material_override = view.material_override(slot);
    const std::uint64_t serial = material_override == nullptr ? 0 : material_override->serial();
    if (std::exchange(shown.override_serial, serial) != serial) {
        shown.material = materials_.of(shown.mesh, material_override);
    }
    const MaterialData& material =
        shown.material ? shown.material->data : model->materials[model->meshes[part].material];
    const float opacity = view.opacity(slot).value_or(1);
    const bool skinned = deformation != nullptr && !deformation->joints.empty();
    glm::mat4 world = skinned ? deformation->joints[0] : poses_.matrix(shown.actor, view);
    visuals::Batcher::Key key{
        .model = model.get(),
        .material = shown.material.get(),
        .part = part,
        .state = {.cutout = view.cutout(slot),
                  .blended = opacity < 1 || material.alpha_mode == AlphaMode::blend,
                  .mirrored = glm::determinant(glm::mat3{world}) < 0,
                  .lit = lit && !material.unlit,
                  .shadows = shadows}};
    if (deformation != nullptr) {
        key.joint_count = static_cast<std::uint32_t>(deformation->joints.size());
        key.weight_count = static_cast<std::uint32_t>(deformation->morph_weights.size());
    }
    if (instance_id != 0 && batcher_.key_of(instance_id) != key) {
        batcher_.remove(std::exchange(instance_id, 0));
    }
    if (instance_id == 0) {
        instance_id = batcher_.add(key, model, shown.material);
    }
    if (deformation != nullptr) {
        // Joints are stored relative to the first joint's position, so that they stay precise far
        // from the origin.
        joints_.clear();
        for (const glm::mat4& joint : deformation->joints) {
            joints_.emplace_back(joint)[3] -= glm::vec3{world[3]};
        }
        world = skinned ? glm::mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, world[3]} : world;
        batcher_.write(instance_id, joints_, deformation->morph_weights);
    }
    batcher_.write(instance_id, {glm::mat4x3{world},
                                 {base_color_of(shown, view.color(slot), material), opacity}});
}

}  // namespace troupe::visuals
