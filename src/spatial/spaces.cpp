#include "spatial/spaces.hpp"

#include "spatial/keep_world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

Spaces::Spaces(World& world) : world_{world} {
    lanes_changed();
}

Space& Spaces::of(const Behaviour& behaviour) {
    return *of(behaviour.world().subsystem<Spatial>()).spaces_[behaviour.actor().lane()];
}

Space* Spaces::find(Actor actor) const {
    const Anchor* anchor = Access::anchor(actor);
    if (!is_readable(actor) || anchor->number >= spaces_.size()) {
        return nullptr;
    }
    Space* space = spaces_[anchor->number].get();
    return space->lane.lane == anchor->lane ? space : nullptr;
}

glm::mat4 Spaces::world_matrix(Actor actor) const {
    Space* space = find(actor);
    if (space == nullptr) {
        return glm::mat4{1};
    }
    return to_matrix(is_hidden(space->lane)
                         ? space->published_matrix(slot_of(actor))
                         : space->transforms.world(space->transforms.node_of(slot_of(actor))));
}

void Spaces::lanes_changed() {
    const std::uint32_t count = lane_count(world_);
    spaces_.resize(count);
    for (std::uint32_t number = 0; number < count; ++number) {
        std::unique_ptr<Space>& space = spaces_[number];
        if (!space) {
            space = std::make_unique<Space>(lane_anchor(world_, number));
            if (watched_) {
                space->watch();
            }
            if (lists_moves_) {
                space->transforms.moves.enable();
            }
            if (cell_size_) {
                space->keep_grid(*cell_size_);
            }
        }
        if (count > 1) {
            space->keep_matrices();
        }
    }
}

void Spaces::keep_grids(float cell_size) {
    cell_size_ = cell_size;
    each([cell_size](Space& space) { space.keep_grid(cell_size); });
}

void Spaces::list_moves() {
    lists_moves_ = true;
    each([](Space& space) { space.transforms.moves.enable(); });
}

void Spaces::publish_all() {
    const Motion::Kind kind = is_stepping(world_) ? Motion::Kind::glide : Motion::Kind::jump;
    each([kind](Space& space) { space.publish(kind); });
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

void Spaces::begin_step(unsigned lane) {
    spaces_[lane]->publish(Motion::Kind::jump);
    spaces_[lane]->motion.begin_step();
}

void Spaces::publish(unsigned lane) {
    spaces_[lane]->publish(Motion::Kind::glide);
}

void Spaces::propagate(unsigned lane) {
    spaces_[lane]->motion.propagate(Motion::Kind::glide);
}

}  // namespace troupe::detail
