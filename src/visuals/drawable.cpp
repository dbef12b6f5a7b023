#include <troupe/ext/drawable.hpp>

#include "assets/model_checks.hpp"
#include "primitives.hpp"
#include "visual_world.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/parallel.hpp>
#include <troupe/visuals/visuals.hpp>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_map>

namespace troupe::ext {
namespace {

glm::dvec3 unit_or(glm::dvec3 vector, glm::dvec3 fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

template <class Callback>
void erase(visuals::ByActor<Callback>& entries, Actor actor, const Drawable* owner) {
    const auto [first, last] = entries.equal_range(actor.id());
    entries.erase(std::find_if(first, last, [owner](const auto& entry) {
        return std::get<const Drawable*>(entry.second) == owner;
    }));
}

/// Checking reads every vertex, so each model is checked only the first time that it is shown.
void check_once(const std::shared_ptr<const ModelData>& model) {
    static std::mutex mutex;
    static std::unordered_map<const ModelData*, std::weak_ptr<const ModelData>> checked;
    const std::lock_guard lock{mutex};
    if (const auto known = checked.find(model.get());
        known != checked.end() && !known->second.expired()) {
        return;
    }
    try {
        assets::check_model(*model);
    } catch (const assets::BadBakedModel& fault) {
        throw Error{std::string{"the model cannot be drawn, since "} + fault.what()};
    }
    if (checked.size() + 1 >= checked.bucket_count()) {
        std::erase_if(checked, [](const auto& entry) { return entry.second.expired(); });
    }
    checked[model.get()] = model;
}

void check(const MeshChoice& mesh) {
    if (!mesh.model || mesh.part >= mesh.model->meshes.size()) {
        throw Error{"a mesh to draw needs a model, and the number of one of its meshes"};
    }
    if (mesh.variant && *mesh.variant >= mesh.model->variants.size()) {
        throw Error{"a mesh to draw names a variant that its model lacks"};
    }
    if (mesh.model != visuals::primitives()) {
        check_once(mesh.model);
    }
}

/// If the callback throws, logs that and never calls it again. The behaviour stays enabled, since
/// drawing must not change a world.
template <class Result, class... Arguments>
auto guarded(const Behaviour& owner, const char* what,
             std::function<Result(Arguments...)> callback) {
    return
        [&owner, what, callback = std::move(callback)](Arguments... arguments) mutable -> Result {
            std::string cause;
            try {
                return callback ? callback(arguments...) : Result();
            } catch (const std::exception& error) {
                cause = error.what();
            } catch (...) {
                cause = "an exception that is not a std::exception";
            }
            callback = nullptr;
            owner.world().log(Severity::error, owner.actor().path() + ": " + type_of(owner).name +
                                                   "'s " + what +
                                                   " threw, and will not run again: " + cause);
            return Result();
        };
}

}  // namespace

MeshChoice mesh_of(Primitive primitive) {
    return {.model = visuals::primitives(), .part = static_cast<std::uint32_t>(primitive)};
}

std::optional<std::uint32_t> variant_of(const ModelData& model, const std::string& name) {
    const auto found = std::ranges::find(model.variants, name);
    if (found != model.variants.end()) {
        return found - model.variants.begin();
    }
    if (name.empty()) {
        return std::nullopt;
    }
    throw Error{fmt::format(R"(the model has no variant "{}": it has {})", name,
                            model.variants.empty()
                                ? "none"
                                : fmt::format(R"("{}")", fmt::join(model.variants, R"(", ")")))};
}

glm::vec3 linear(Color color) {
    return glm::convertSRGBToLinear(glm::vec3{color.r, color.g, color.b});
}

glm::mat4 rigid(const glm::mat4& world) {
    const glm::dvec3 back = unit_or(world[2], {0, 0, 1});
    const glm::dvec3 level = unit_or(glm::cross({0, 1, 0}, back), {1, 0, 0});
    const glm::dvec3 right = unit_or(glm::cross(glm::dvec3{world[1]}, back), level);
    return {glm::vec4{right, 0}, glm::vec4{glm::cross(back, right), 0}, glm::vec4{back, 0},
            world[3]};
}

void add_shapes(DrawList& list, Primitive primitive, std::vector<DrawInstance> instances,
                bool lit) {
    MeshChoice mesh = mesh_of(primitive);
    mesh.lit = lit;
    add_batch(list, std::move(mesh), std::move(instances));
}

void add_batch(DrawList& list, MeshChoice mesh, std::vector<DrawInstance> instances) {
    check(mesh);
    if (instances.empty()) {
        return;
    }
    const bool blended =
        std::ranges::any_of(instances, [](const DrawInstance& each) { return each.color.a < 1; });
    auto material = visuals::Materials{}.of(mesh, nullptr);
    list.batches.push_back({.model = std::move(mesh.model),
                            .part = mesh.part,
                            .state = {.blended = blended, .lit = mesh.lit, .shadows = mesh.shadows},
                            .instances = std::move(instances),
                            .material = std::move(material)});
}

glm::mat4x3 rod_between(glm::vec3 from, glm::vec3 to, float thickness) {
    const glm::dvec3 along = unit_or(to - from, {0, 1, 0});
    const glm::dvec3 right = unit_or(glm::cross(along, {0, 0, 1}), {1, 0, 0});
    return {glm::vec3{right} * thickness, to - from,
            glm::vec3{glm::cross(right, along)} * thickness, (from + to) / 2.0F};
}

visuals::VisualWorld& Drawable::world_of(const Behaviour& owner) {
    return *owner.world().subsystem<Visuals>().contents_;
}

void Drawable::join_lane(const Behaviour& owner, Kind kind) {
    refuse_in_parallel_work("change what an actor shows");
    withdraw();
    world_ = &world_of(owner);
    lane_ = kind == Kind::callback && type_of(owner).subsystem ? &world_->subsystems
                                                               : &world_->lane_of(owner.actor());
    actor_ = owner.actor();
    kind_ = kind;
}

void Drawable::show(const Behaviour& owner, MeshChoice mesh) {
    check(mesh);
    const bool replaces_own = lane_ != nullptr && kind_ == Kind::mesh && actor_ == owner.actor();
    if (!replaces_own && world_of(owner).lane_of(owner.actor()).find(owner.actor()) != nullptr) {
        throw Error{"the actor already shows a mesh, so give this one to a child"};
    }
    join_lane(owner, Kind::mesh);
    const std::uint32_t slot = ext::index_of(actor_);
    lane_->mesh_in_slot.resize(std::max<std::size_t>(lane_->mesh_in_slot.size(), slot + 1));
    lane_->instance_ids.resize(lane_->mesh_in_slot.size());
    lane_->mesh_in_slot[slot] = static_cast<std::uint32_t>(lane_->meshes.size());
    lane_->meshes.push_back({.actor = actor_, .mesh = std::move(mesh)});
    lane_->touched.add(slot);
}

void Drawable::show(const Behaviour& owner, DrawCallback callback) {
    join_lane(owner, Kind::callback);
    lane_->callbacks.emplace(
        actor_.id(),
        std::tuple{this, actor_, guarded(owner, "draw callback", std::move(callback))});
}

void Drawable::show(const Behaviour& owner, Color default_color, SignCallback sign) {
    const Spatial& spatial = owner.world().subsystem<Spatial>();
    show(owner, [&spatial, actor = owner.actor(), default_color, sign = std::move(sign)](
                    const glm::mat4& world, DrawList& list) {
        if (const Appearance appearance = spatial.appearance(actor); appearance.visible) {
            sign(world,
                 {linear(appearance.color.value_or(default_color)), appearance.opacity.value_or(1)},
                 list);
        }
    });
    kind_ = Kind::sign;
    lane_->actors_with_signs.insert(actor_.id());
}

void Drawable::latch(const Behaviour& owner, LatchCallback callback) {
    join_lane(owner, Kind::latch);
    lane_->latches.emplace(
        actor_.id(),
        std::tuple{this, actor_, guarded(owner, "latch callback", std::move(callback))});
}

void Drawable::deform(const Behaviour& owner, Deformer deformer) {
    join_lane(owner, Kind::deformer);
    lane_->deformers.emplace(
        actor_.id(), std::tuple{this, actor_, guarded(owner, "deformer", std::move(deformer))});
}

glm::mat4 Drawable::drawn(Actor actor) const {
    return world_->drawn(actor);
}

bool Drawable::has_mesh(Actor actor) const {
    return world_->lane_of(actor).find(actor) != nullptr;
}

void Drawable::outline(Actor top, Color color, DrawList& list) const {
    for (const Actor actor : subtree_of(top)) {
        if (const std::optional<DrawIndex> index = world_->index_of(actor)) {
            const auto found = std::ranges::find(list.outlines, linear(color), &DrawOutline::color);
            (found != list.outlines.end() ? *found
                                          : list.outlines.emplace_back(DrawOutline{linear(color)}))
                .instances.push_back(*index);
        }
    }
}

void Drawable::withdraw() {
    if (lane_ != nullptr) {
        refuse_in_parallel_work("change what an actor shows");
    }
    end_entry();
}

void Drawable::end_entry() {
    visuals::VisualLane* const lane = std::exchange(lane_, nullptr);
    if (lane == nullptr) {
        return;
    }
    if (kind_ == Kind::sign) {
        lane->actors_with_signs.erase(lane->actors_with_signs.find(actor_.id()));
    }
    if (kind_ == Kind::mesh) {
        const std::uint32_t index = lane->mesh_in_slot[ext::index_of(actor_)];
        if (const auto instance_id = std::exchange(lane->instance_ids[ext::index_of(actor_)], 0);
            instance_id != 0) {
            lane->removed_instances.push_back(instance_id);
        }
        std::swap(lane->meshes[index], lane->meshes.back());
        lane->mesh_in_slot[ext::index_of(lane->meshes[index].actor)] = index;
        lane->meshes.pop_back();
    } else if (kind_ == Kind::latch) {
        erase(lane->latches, actor_, this);
    } else if (kind_ == Kind::deformer) {
        erase(lane->deformers, actor_, this);
        lane->touched.add(ext::index_of(actor_));
    } else {
        erase(lane->callbacks, actor_, this);
    }
}

}  // namespace troupe::ext
