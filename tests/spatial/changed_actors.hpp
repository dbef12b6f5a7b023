#pragma once

#include <troupe/ext/feeds.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <iterator>
#include <vector>

namespace troupe::test {

/// The feeds that a renderer reads.
struct DrawnPoses {
    explicit DrawnPoses(Spatial& spatial) : world{spatial.world()} {}

    [[nodiscard]] glm::mat4 matrix(Actor actor, float blend) const {
        return ext::drawn_matrix(world, actor, blend);
    }

    World& world;
    ext::Feed moved{world, ext::Feed::Of::drawn_moves};
    ext::Feed restyled{world, ext::Feed::Of::appearance};
};

/// The live actors that are reported as moved, and then those restyled, each lot in order of age.
inline std::vector<Actor> changed_actors(DrawnPoses& poses) {
    std::vector<Actor> actors = poses.moved.take();
    std::ranges::copy(poses.restyled.take(), std::back_inserter(actors));
    return actors;
}

}  // namespace troupe::test
