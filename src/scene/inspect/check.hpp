#pragma once

#include "read/load_options.hpp"
#include "scene/game.hpp"

namespace troupe::scene {

/// The faults that loading the file into `game` would find, including those in its prefabs and its
/// regions' files. `check_scene` checks more.
std::vector<Fault> try_scene(const Registry& registry, const std::string& file,
                             const Limits& limits, const Game& game, const LoadOptions& reading);

}  // namespace troupe::scene
