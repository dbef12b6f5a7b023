#pragma once

#include "scene/game.hpp"
#include "scene/reading.hpp"

namespace troupe::detail {

/// The faults that loading a file into that game would find, with those of its prefabs and its
/// regions' files. `check_scene` looks further.
std::vector<Fault> try_scene(const Registry& registry, const std::string& file,
                             const Limits& limits, const Game& game, const Reading& reading);

}  // namespace troupe::detail
