#pragma once

#include "scene/live/draft.hpp"

namespace troupe::detail {

/// Brings the regions up to their `next` plans, and to the files that they now name. One whose
/// actors are not all there waits for a later call. `scene` has the actors that are not theirs.
void revise_regions(World& world, Assembly& assembly, Following& following, const Cast& scene,
                    const std::function<Workshop&()>& workshop, Faults& faults);

/// After a save has been loaded: follows the regions that it has brought back.
void find_regions_again(World& world, Following& following);

}  // namespace troupe::detail
