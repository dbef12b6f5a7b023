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
    const std::span<const std::uint32_t> gliding = space.motion.gliding();
    if (what_ != Of::drawn_moves || gliding.empty()) {
        unread.take(taken_);
        return taken_;
    }
    taken_.assign(gliding.begin(), gliding.end());
    std::ranges::copy_if(unread.slots(), std::back_inserter(taken_),
                         [&](std::uint32_t slot) { return !space.motion.is_gliding(slot); });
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
        const Float4 x = world.rows[0];
        const Float4 y = world.rows[1];
        const Float4 z = world.rows[2];
        const Float4 low = TROUPE_SHUFFLE(x, y, 0, 4, 1, 5);
        const Float4 high = TROUPE_SHUFFLE(x, y, 2, 6, 3, 7);
        const auto store = [to = reinterpret_cast<std::byte*>(&poses->world)](std::size_t index,
                                                                              Float4 four) {
            std::memcpy(to + (index * sizeof four), &four, sizeof four);
        };
        const Float4 first = TROUPE_SHUFFLE(z, low, 0, 0, 6, 6);
        const Float4 second = TROUPE_SHUFFLE(low, z, 3, 3, 5, 5);
        const Float4 third = TROUPE_SHUFFLE(high, z, 2, 3, 6, 7);
        store(0, TROUPE_SHUFFLE(low, first, 0, 1, 4, 6));
        store(1, TROUPE_SHUFFLE(second, high, 0, 2, 4, 5));
        store(2, TROUPE_SHUFFLE(third, third, 2, 0, 1, 3));
        poses++->mirrored = mirrors(x, y, z);
    });
}

}  // namespace troupe::ext
