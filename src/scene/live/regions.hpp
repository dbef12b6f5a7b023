#pragma once

#include "live/pending_reload.hpp"

namespace troupe::scene {

/// Brings the regions up to their `next` plans, and to the files that they now name. One whose
/// actors are not all there waits for a later call. `scene` has the actors that are not theirs.
void revise_regions(World& world, core::SpawnBatch& batch, LiveTracker& tracker,
                    const ActorList& scene, const std::function<Sandbox&()>& sandbox,
                    Faults& faults);

/// After a save has been loaded: follows the regions that it has brought back.
void find_regions_again(World& world, LiveTracker& tracker);

}  // namespace troupe::scene
