#pragma once

#include "live/flat_scene.hpp"

namespace troupe::scene {

bool same_settings(const ScenePlan& a, const ScenePlan& b);

/// Applies the changes under "settings" and "subsystems". Values that name actors are applied only
/// by a second call with `references`, once the actors exist.
void revise_settings(World& world, const ScenePlan& old, const ScenePlan& fresh, bool references,
                     Faults& faults);

}  // namespace troupe::scene
