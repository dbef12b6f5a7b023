#pragma once

#include "result.hpp"

#include <vector>

namespace troupe::benchmark {

/// Times each kind of edit in the editor, from the command to a picture's draw list and the rows of
/// the tree, beside opening the scene. Each figure is the median of the rounds.
std::vector<Result> edit(std::size_t actors, unsigned rounds);

/// Plays the arena in the editor for that many steps, and then times seeks to steps all over the
/// run. Throws if a seek does not give the hash that the play had. It needs the arena's modules.
std::vector<Result> seek(std::uint64_t steps, unsigned rounds);

}  // namespace troupe::benchmark
