#pragma once

// Values made from descriptions, so that a suite knows each type and field as soon as it exists.
// They are guesses, and some are refused. They name the actor "/other", the prefab "thing", and the
// files "region.json" and "save".

#include <troupe/core/description.hpp>

#include <string>

namespace troupe::test {

/// A value for the field, as JSON.
[[nodiscard]] std::string example_of(const meta::Field& field);
/// A member for each of its properties, each followed by a comma.
[[nodiscard]] std::string members_of(const meta::Description& type);

}  // namespace troupe::test
