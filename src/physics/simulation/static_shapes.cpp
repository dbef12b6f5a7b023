// `Physics` as `ext::StaticShapes`.

#include "shapes/faces.hpp"
#include "shapes/geometry.hpp"
#include "simulation/queries.hpp"
#include "simulation/simulation.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/grabbable.hpp>
#include <troupe/ext/actors.hpp>

#include <algorithm>

namespace troupe {
namespace {

/// The shapes that would stop the player's character, if it has one.
QueryFilter obstacles_of(Actor player) {
    const auto* character = player.get<Character>();
    return {character == nullptr ? std::nullopt : character->settings().mask, player};
}

}  // namespace

void Physics::catch_up() {
    simulation_->sync();
    simulation_->colliders().notice_resting_bodies();
}

std::uint64_t Physics::revision() const {
    return simulation_->colliders().static_revision();
}

void Physics::each_actor(const std::optional<std::vector<std::string>>& layers,
                         const std::function<void(Actor, std::uint64_t)>& visit) const {
    const physics::Layers wanted{{}, layers};
    for (const physics::Member& member : simulation_->colliders().members().all()) {
        if (const physics::Collider* collider = member.collider.get();
            collider != nullptr && collider->static_revision != 0 && member.actor &&
            wanted.has_in_mask(collider->layers)) {
            visit(member.actor, collider->static_revision);
        }
    }
}

void Physics::each_face(Actor actor, const FaceVisitor& visit) const {
    if (const physics::Collider* collider = simulation_->collider_of(actor)) {
        physics::each_face_of(*collider, visit);
    }
}

std::optional<ext::LooseShape> Physics::first_loose(
    const ext::Stride& stride, const std::optional<std::vector<std::string>>& layers,
    const std::function<bool(Actor)>& counts) const {
    using namespace physics;
    constexpr float thinnest = 0.01F;
    const float width = std::fmax(2 * stride.radius, thinnest);
    const glm::vec3 size{width, std::fmax(stride.height, width), width};
    const glm::vec3 centre = stride.bottom + glm::vec3{0, size.y / 2, 0};
    const float length = glm::length(stride.way);
    if (!std::isnormal(length) || !within(centre, world_radius) || !within(size, world_radius)) {
        return std::nullopt;
    }
    const Path path{to_bullet(centre), to_bullet(stride.way / length), length,
                    to_bullet(size / 2.0F)};
    std::vector<const Collider*> loose =
        colliders_along(simulation_->dynamics(), path, Role::kinematic);
    std::erase_if(loose, [&](const Collider* each) {
        return each->static_revision != 0 || !Layers{{}, layers}.has_in_mask(each->layers) ||
               !counts(each->actor);
    });
    if (loose.empty()) {
        return std::nullopt;
    }
    const ShapeSettings capsule{.kind = ShapeKind::capsule, .size = size};
    const Piece piece{&capsule};
    const Solid solid{{&piece, 1}, false};
    std::vector<SurfaceHit> hits;
    for (const Collider* collider : loose) {
        sweep_against({solid, {centre}, path.direction, length}, 0, *collider, hits);
    }
    const auto first = std::ranges::min_element(hits, {}, &SurfaceHit::distance);
    if (first == hits.end()) {
        return std::nullopt;
    }
    const Collider& met = *first->collider;
    const Bounds bounds = met.solid->swept({met.pose()});
    return ext::LooseShape{met.actor,  first->distance, to_glm(first->normal),
                           bounds.low, bounds.high,     met.body_settings.kinematic};
}

bool Physics::blocks(glm::vec3 from, glm::vec3 to, Actor ignored) const {
    using namespace physics;
    const float length = glm::distance(from, to);
    if (!std::isnormal(length) || !within(from, world_radius)) {
        return false;
    }
    const Path path{to_bullet(from), to_bullet((to - from) / length), length};
    return std::ranges::any_of(
        colliders_along(simulation_->dynamics(), path), [&](const Collider* collider) {
            return (collider->role == Role::fixed ||
                    (collider->role != Role::trigger && collider->body != nullptr)) &&
                   !ext::is_within(ignored, collider->actor) && enter(path, *collider);
        });
}

bool Physics::has_room(Actor player, glm::vec3 feet, float eye_height) const {
    constexpr float head_radius = 0.12F;
    const auto* character = player.get<Character>();
    const CharacterSettings body = character != nullptr
                                       ? character->settings()
                                       : CharacterSettings{.radius = head_radius, .height = 0};
    const float width = 2 * body.radius;
    const float top = std::max({body.height, eye_height + head_radius, body.step_height + width});
    const QueryShape capsule{.kind = ShapeKind::capsule,
                             .position = feet + glm::vec3{0, (top + body.step_height) / 2, 0},
                             .size = {width, top - body.step_height, width}};
    return queries_->gap_around(
               capsule, 1, obstacles_of(player), [&](const physics::Collider& other) {
                   return !ext::is_within(interaction::holder_of(other.actor), player);
               }) > 0;
}

float Physics::gap_to_wall(Actor player, glm::vec3 head, float most) const {
    constexpr float radius = 0.005F;
    const auto is_wall = [](const physics::Collider& other) {
        return other.role != physics::Role::dynamic && !other.actor.has<Grabbable>() &&
               !other.actor.has<Character>() && !interaction::holder_of(other.actor);
    };
    return radius + queries_->gap_around({.position = head, .size = glm::vec3{2 * radius}},
                                         most - radius, obstacles_of(player), is_wall);
}

}  // namespace troupe
