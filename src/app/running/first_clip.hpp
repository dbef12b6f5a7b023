#pragma once

#include <troupe/core/world.hpp>

#include <string>

namespace troupe::app {

/// If the world was loaded from a model that has clips, gives its root an `Animator` that plays the
/// first.
void play_first_clip(World& world, const std::string& file);

}  // namespace troupe::app
