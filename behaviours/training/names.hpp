#pragma once

#include <troupe/behaviours/procedure.hpp>

namespace troupe::training {

/// Both are for `FieldOptions::names`.
std::optional<std::vector<std::string>> step_names(World& world, Actor actor);
std::optional<std::vector<std::string>> rule_names(World& world, Actor actor);

}  // namespace troupe::training
