#pragma once

// Seeds made from descriptions, so that the fuzzers know each type and field as soon as it exists.

#include "support/examples.hpp"
#include "target.hpp"

namespace troupe::fuzz {

using test::example_of;
using test::members_of;

/// A scene with "/other", the prefab "thing", and these subsystems and further actors.
[[nodiscard]] std::string stage(std::string_view subsystems, std::string_view actors);

/// The samples, and a small scene for each behaviour and subsystem.
[[nodiscard]] std::vector<Seed> scene_seeds(const Sandbox& sandbox);

}  // namespace troupe::fuzz
