#include "elapsed.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/core/world.hpp>

#include <algorithm>
#include <numbers>

namespace troupe {

void SpawnBatch::describe(MessageType<SpawnBatch>& type) {
    type.name("SpawnBatch").doc("Asks a spawner for one batch.");
}

void Spawned::describe(MessageType<Spawned>& type) {
    type.name("Spawned").doc("The spawner has made an actor.").field("actor", &Spawned::actor);
}

void Spawner::describe(BehaviourType<Spawner>& type) {
    type.name("Spawner")
        .doc("Spawns batches of a prefab around its actor, on SpawnBatch or at a regular interval.")
        .needs<Hierarchy>()
        .property("prefab", &Spawner::prefab, {.doc = "The prefab to spawn"})
        .property("count", &Spawner::count, {.doc = "How many in a batch", .max = 1'000'000})
        .property(
            "seconds", &Spawner::seconds,
            {.doc = "The time between batches; if null, only SpawnBatch spawns a batch", .min = 0})
        .property("limit", &Spawner::limit,
                  {.doc = "Spawning stops after this many actors in total"})
        .property(
            "inner_radius", &Spawner::inner_radius,
            {.doc = "The minimum distance of a new actor from the spawner, in metres", .min = 0})
        .property(
            "radius", &Spawner::radius,
            {.doc = "Actors appear at random within this many metres, at the spawner's height",
             .min = 0})
        .property("parent", &Spawner::parent,
                  {.doc = "The parent of the new actors; if null, they are roots"})
        .property("lanes", &Spawner::lanes,
                  {.doc = "The lanes that new root actors are assigned to, in turn"})
        .state("spawned", &Spawner::spawned_, {.doc = "The number of actors spawned so far"})
        .state("elapsed", &Spawner::elapsed_, {.doc = "Seconds toward the next batch"})
        .handles<&Spawner::spawn_batch>()
        .checks<&Spawner::check>()
        .sends<Spawned>();
    type.gizmo({.shape = Gizmo::Shape::circle, .radius = "inner_radius"})
        .gizmo({.shape = Gizmo::Shape::circle, .radius = "radius"});
}

void Spawner::check(Findings& findings) const {
    if (enabled && seconds && count > 0 && !prefab) {
        findings.error(R"(a Spawner with "seconds" needs a "prefab")", "seconds");
    }
}

void Spawner::update(float dt) {
    if (!seconds) {
        return;
    }
    elapsed_ += dt;
    if (has_reached(elapsed_, *seconds)) {
        elapsed_ = std::min<double>(elapsed_ - *seconds, dt);
        spawn_batch({});
    }
}

void Spawner::spawn_batch(const SpawnBatch& /*message*/) {
    const auto& here = *actor().get<Hierarchy>();
    const bool takes_turns = !parent && !lanes.empty();
    std::uint64_t left =
        limit ? std::min<std::uint64_t>(count, *limit - std::min<std::uint64_t>(spawned_, *limit))
              : count;
    while (left > 0) {
        std::vector<glm::vec3> positions(takes_turns ? 1 : left, here.world_position());
        for (glm::vec3& position : positions) {
            position += random_offset();
        }
        // Captured by value, since actors in another lane are made later.
        world().spawn_many(prefab, positions.size(),
                           {.parent = parent ? parent : Actor{},
                            .lane = takes_turns ? lanes[spawned_ % lanes.size()] : ""},
                           [positions, rotation = here.world_rotation(), spawner = actor()](
                               Actor spawned, std::size_t index) {
                               if (spawned.get<Hierarchy>() == nullptr) {
                                   spawned.set("position", glm::vec3{0});
                               }
                               auto& there = *spawned.get<Hierarchy>();
                               there.set_world_position(positions[index]);
                               there.set_world_rotation(rotation * there.rotation());
                               spawner.send(Spawned{.actor = spawned});
                           });
        spawned_ += positions.size();
        left -= positions.size();
    }
}

glm::vec3 Spawner::random_offset() const {
    const float outer = std::max(radius, inner_radius);
    if (outer == 0) {
        return glm::vec3{0};
    }
    Random& random = world().random();
    const float angle = random.uniform(0, 2 * std::numbers::pi_v<float>);
    // Sampling the squared distance makes equal areas equally likely.
    const float least = inner_radius * inner_radius;
    const float distance = std::sqrt(least + (random.uniform() * (outer * outer - least)));
    return glm::vec3{std::cos(angle), 0, std::sin(angle)} * distance;
}

}  // namespace troupe
