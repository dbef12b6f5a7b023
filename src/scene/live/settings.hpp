#pragma once

#include "live/flat_scene.hpp"

namespace troupe::scene {

bool same_settings(const ScenePlan& a, const ScenePlan& b);

/// Applies what has changed under "settings" and "subsystems". The values that name actors wait
/// for a call with `references`, once the actors are there.
void revise_settings(World& world, const ScenePlan& old, const ScenePlan& fresh, bool references,
                     Faults& faults);

}  // namespace troupe::scene
