#include "spatial/spaces.hpp"

#include "spatial/keep_world.hpp"
#include "spatial/proximity_index.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

Spaces::Spaces(World& world) : world_{world}, spaces_(std::max(world.limits().lanes, 1U)) {}

Space& Spaces::of(const Behaviour& behaviour) {
    Spaces& all = of(behaviour.world().subsystem<Spatial>());
    Anchor& lane = *Access::anchor(behaviour.actor());
    auto& space = all.spaces_.at(lane.number);
    if (!space) {
        space = std::make_unique<Space>(lane);
        if (all.watched_) {
            space->watch();
        }
    }
    return *space;
}

Space* Spaces::find(Actor actor) const {
    const Anchor* lane = Access::anchor(actor);
    if (!actor.alive() || lane->number >= spaces_.size()) {
        return nullptr;
    }
    Space* space = spaces_[lane->number].get();
    return space != nullptr && &space->lane == lane ? space : nullptr;
}

glm::mat4 Spaces::world_matrix(Actor actor) const {
    Space* space = find(actor);
    if (space == nullptr) {
        return glm::mat4{1};
    }
    return to_matrix(space->transforms.world(space->transforms.node_of(slot_of(actor))));
}

void Spaces::watch() {
    watched_ = true;
    each([](Space& space) { space.watch(); });
}

void Spaces::created(Actor actor) {
    if (Space* space = find(actor)) {
        space->created(slot_of(actor));
    }
}

void Spaces::removed(const Behaviour& behaviour) {
    if (Space* space = find(behaviour.actor())) {
        space->removed(slot_of(behaviour.actor()), behaviour);
    }
}

void Spaces::reparent(Actor actor, Actor parent, bool keep_world,
                      const std::function<void()>& relink) {
    Space* space = find(actor);
    if (space == nullptr) {
        relink();
        return;
    }
    std::optional<KeptPose> kept;
    if (keep_world) {
        const Pose local = space->transforms.has_pose(slot_of(actor)) ? pose_of(actor) : Pose{};
        const glm::mat4 from = world_matrix(actor.parent());
        const glm::mat4 to = world_matrix(parent);
        kept = pose_that_stays(local, from, to);
        if (!kept) {
            throw Error{fmt::format(
                "{} cannot keep its place in the world under {}, whose scale is zero or too small",
                actor.path(), parent ? parent.path() : "/")};
        }
        if (from == to) {
            kept.reset();
        }
    }
    relink();
    space->relinked(slot_of(actor));
    if (kept) {
        if (kept->lost_shear) {
            world_.log(Severity::warning,
                       fmt::format("{} changed its shape: keep_world would need a shear, which a "
                                   "pose cannot hold; scale its old and new parents evenly",
                                   actor.path()));
        }
        set_pose(actor, kept->pose);
    }
}

void Spaces::begin_step() {
    each([](Space& space) {
        if (space.index != nullptr) {
            space.index->refresh(Motion::Kind::jump);
        }
        space.motion.begin_step();
    });
}

void Spaces::propagate(unsigned lane) {
    if (lane < spaces_.size() && spaces_[lane]) {
        spaces_[lane]->motion.propagate(Motion::Kind::glide);
    }
}

}  // namespace troupe::detail
