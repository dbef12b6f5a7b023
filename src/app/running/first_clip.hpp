#pragma once

#include <troupe/core/world.hpp>

#include <string>

namespace troupe::app {

/// If the world was loaded from a model that has clips, adds an `Animator` to the root and plays
/// the first clip.
void play_first_clip(World& world, const std::string& file);

}  // namespace troupe::app
