#pragma once

#include "live/pending_reload.hpp"

namespace troupe::scene {

/// Updates the regions to their `next` plans, and to the files that they now name. A region that is
/// not fully loaded waits for a later call. `scene` lists the actors that belong to no region.
void revise_regions(World& world, core::ActorBatch& batch, LiveTracker& tracker,
                    const ActorList& scene, const std::function<Sandbox&()>& sandbox,
                    Faults& faults);

/// Call after loading a save, to track the regions that the save has restored.
void find_regions_again(World& world, LiveTracker& tracker);

}  // namespace troupe::scene
