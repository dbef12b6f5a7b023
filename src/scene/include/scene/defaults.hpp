#pragma once

#include "core/catalog.hpp"

#include <troupe/core/world.hpp>

#include <vector>

namespace troupe::scene {

/// The default of each field, in the order of `Type::fields` or of the description. A behaviour is
/// made in `scratch`, since its getters may need an actor, and never starts. The result is empty
/// for a type that cannot be made.
TROUPE_API std::vector<Value> defaults_of(World& scratch, const core::Type& type);
TROUPE_API std::vector<Value> defaults_of(const meta::MessageDescription& type);

}  // namespace troupe::scene
