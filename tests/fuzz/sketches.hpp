#pragma once

// Seeds made from descriptions, so that the fuzzers know each type and field as soon as it exists.
// Their values are guesses, and some are refused.

#include "target.hpp"

namespace troupe::fuzz {

/// A value for the field, as JSON.
[[nodiscard]] std::string example_of(const meta::Field& field);
/// A member for each of its properties, each followed by a comma.
[[nodiscard]] std::string members_of(const meta::Description& type);

/// A scene with "/other", the prefab "thing", and these subsystems and further actors.
[[nodiscard]] std::string stage(std::string_view subsystems, std::string_view actors);

/// The samples, and a small scene for each behaviour and subsystem.
[[nodiscard]] std::vector<Seed> scene_seeds(const Sandbox& sandbox);

}  // namespace troupe::fuzz
