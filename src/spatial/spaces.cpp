#include "spaces.hpp"

#include "keep_world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::spatial {

Spaces::Spaces(World& world) : world_{world} {
    lanes_changed();
}

Space* Spaces::find(Actor actor) const {
    const detail::Anchor* anchor = detail::Access::anchor(actor);
    if (!core::is_readable(actor) || anchor->number >= spaces_.size()) {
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
    return to_matrix(core::is_hidden(space->lane)
                         ? space->published_matrix(core::slot_of(actor))
                         : space->transforms.read(space->transforms.node_of(core::slot_of(actor))));
}

void Spaces::lanes_changed() {
    const std::uint32_t count = ext::lane_count(world_);
    spaces_.resize(count);
    for (std::uint32_t number = 0; number < count; ++number) {
        std::unique_ptr<Space>& space = spaces_[number];
        if (!space) {
            space = std::make_unique<Space>(core::lane_anchor(world_, number));
            core::set_space(space->lane, space.get());
            for (const auto& [what, token] : readers_) {
                space->add_reader(what, token);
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

void Spaces::publish_all() {
    const Motion::Kind kind = ext::is_stepping(world_) ? Motion::Kind::glide : Motion::Kind::jump;
    each([kind](Space& space) { space.publish(kind); });
}

void Spaces::add_reader(ext::Feed::Of what, ChangeLog::Token token) {
    each([&](Space& space) { space.add_reader(what, token); });
    std::erase_if(readers_, [](const auto& reader) { return reader.second.expired(); });
    readers_.emplace_back(what, std::move(token));
}

void Spaces::removed(const Behaviour& behaviour) {
    if (Space* space = find(behaviour.actor())) {
        space->removed(core::slot_of(behaviour.actor()), behaviour);
    }
}

void Spaces::reparenting(Actor actor, Actor parent, bool keep_world) {
    Space* space = find(actor);
    if (space == nullptr) {
        return;
    }
    std::optional<KeptPose>& kept = space->kept_pose;
    kept.reset();
    if (keep_world) {
        const Pose local =
            space->transforms.has_pose(core::slot_of(actor)) ? pose_of(actor) : Pose{};
        const glm::mat4 from = world_matrix(actor.parent());
        const glm::mat4 to = world_matrix(parent);
        kept = pose_keeping_world(local, from, to);
        if (!kept) {
            throw Error{fmt::format(
                "{} cannot keep its place in the world under {}, whose scale is zero or too small",
                actor.path(), parent ? parent.path() : "/")};
        }
        if (from == to) {
            kept.reset();
        }
    }
}

void Spaces::reparented(Actor actor) {
    Space* space = find(actor);
    if (space == nullptr) {
        return;
    }
    space->relinked(core::slot_of(actor));
    if (const std::optional<KeptPose> kept = std::exchange(space->kept_pose, std::nullopt)) {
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
    spaces_[lane]->changes.forget_expired();
    spaces_[lane]->publish(Motion::Kind::jump);
    spaces_[lane]->motion.begin_step();
}

void Spaces::publish(unsigned lane) {
    spaces_[lane]->publish(Motion::Kind::glide);
}

void Spaces::freeze(unsigned lane, std::optional<Reads> reads) {
    Space& space = *spaces_[lane];
    if (reads == Reads::published) {
        space.motion.propagate(ext::is_stepping(world_) ? Motion::Kind::glide : Motion::Kind::jump);
    }
    space.transforms.freeze(reads);
}

void Spaces::propagate(unsigned lane) {
    spaces_[lane]->motion.propagate(Motion::Kind::glide);
}

}  // namespace troupe::spatial
