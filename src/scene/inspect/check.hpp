#pragma once

#include "read/game.hpp"
#include "read/load_options.hpp"

namespace troupe::scene {

/// The faults that loading a file into that game would find, with those of its prefabs and its
/// regions' files. `check_scene` looks further.
std::vector<Fault> try_scene(const Registry& registry, const std::string& file,
                             const Limits& limits, const Game& game, const LoadOptions& reading);

}  // namespace troupe::scene
