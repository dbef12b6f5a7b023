#include <troupe/ext/feeds.hpp>

#include "core/exclusive_lock.hpp"
#include "spaces.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::ext {
namespace {

spatial::Spaces& spaces_of(World& world) {
    return spatial::Spaces::of(world.subsystem<Spatial>());
}

/// Whether the determinant is negative. A matrix and its transpose have the same determinant.
[[TROUPE_ALWAYS_INLINE]] inline bool mirrors(Float4 a, Float4 b, Float4 c) {
    const auto turned = [](Float4 row) { return TROUPE_SHUFFLE(row, row, 1, 2, 0, 3); };
    const Float4 terms = turned(a * turned(b) - turned(a) * b) * c;
    return terms[0] + terms[1] + terms[2] < 0;
}

}  // namespace

Feed::Feed(World& world, Of what)
    : spaces_{&spaces_of(world)}, what_{what}, token_{std::make_shared<char>()} {
    const core::ExclusiveLock lock{world};
    spaces_->add_reader(what, token_);
}

std::span<const std::uint32_t> Feed::take(unsigned lane) {
    using spatial::Motion;
    spatial::Space& space = spaces_->at(lane);
    if (what_ != Of::appearance) {
        space.motion.propagate(is_stepping(spaces_->world()) ? Motion::Kind::glide
                                                             : Motion::Kind::jump);
    }
    base::DirtySet& unread = space.log_of(what_).of(token_);
    const std::span<const std::uint32_t> first =
        what_ == Of::drawn_moves ? space.motion.gliding() : unread.slots();
    taken_.assign(first.begin(), first.end());
    if (what_ == Of::drawn_moves) {
        std::ranges::copy_if(unread.slots(), std::back_inserter(taken_),
                             [&](std::uint32_t slot) { return !space.motion.is_gliding(slot); });
    }
    unread.clear();
    return taken_;
}

std::vector<Actor> Feed::take() {
    std::vector<Actor> actors;
    for (unsigned lane = 0; lane < lane_count(spaces_->world()); ++lane) {
        const spatial::Space& space = spaces_->at(lane);
        for (const std::uint32_t slot : take(lane)) {
            const Actor actor = core::actor_in_slot(space.lane, slot);
            // The slot may have passed to an actor with no pose.
            if (actor && (what_ == Of::appearance || space.transforms.has_pose(slot))) {
                actors.push_back(actor);
            }
        }
    }
    std::ranges::sort(actors, {}, &Actor::id);
    return actors;
}

glm::mat4 drawn_matrix(World& world, Actor actor, float blend) {
    spatial::Space* space = spaces_of(world).find(actor);
    return space == nullptr ? glm::mat4{1}
                            : to_matrix(space->motion.between(core::slot_of(actor), blend));
}

LaneView::LaneView(World& world, unsigned lane)
    : space_{&spaces_of(world).at(lane)},
      lane_{lane},
      visible_{space_->visible.all()},
      color_{space_->color.all()},
      opacity_{space_->opacity.all()},
      cutout_{space_->cutout.all()},
      material_{space_->material_override.all()} {}

void LaneView::drawn_poses(std::span<const std::uint32_t> indices, float blend, Pose* poses) const {
    space_->motion.each_between(indices, blend, [&poses](const spatial::Affine& world) {
        const auto& [x, y, z] = world.rows;
        const std::array columns{Float4{x[0], y[0], z[0], x[1]}, Float4{y[1], z[1], x[2], y[2]},
                                 Float4{z[2], x[3], y[3], z[3]}};
        poses->mirrored = mirrors(x, y, z);
        std::memcpy(static_cast<void*>(&poses++->world), &columns, sizeof columns);
    });
}

}  // namespace troupe::ext
