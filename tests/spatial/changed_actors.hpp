#pragma once

#include "spatial/drawn_poses.hpp"
#include "spatial/space.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace troupe::test {

/// The live actors that are reported as moved, and then those restyled, each lot in order of age.
inline std::vector<Actor> changed_actors(detail::DrawnPoses& poses) {
    std::vector<Actor> actors;
    for (const detail::LaneChanges& lane : poses.take_changes()) {
        for (const std::vector<std::uint32_t>* slots : {&lane.moved, &lane.restyled}) {
            const std::ptrdiff_t first = std::ssize(actors);
            for (const std::uint32_t slot : *slots) {
                if (const Actor actor = detail::actor_in_slot(lane.space->lane, slot)) {
                    actors.push_back(actor);
                }
            }
            std::sort(actors.begin() + first, actors.end());
        }
    }
    return actors;
}

}  // namespace troupe::test
