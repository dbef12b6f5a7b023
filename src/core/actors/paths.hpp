#pragma once

#include "core/access.hpp"

#include <string_view>

namespace troupe::core {

/// From a null actor, relative paths start among the roots.
Actor follow_path(Engine& engine, Actor from, std::string_view path);
/// The same, but it finds an actor that is away too.
Actor follow_path_or_away(Engine& engine, Actor from, std::string_view path);
/// For an actor that the caller can read, or that is away.
Actor parent_of(Actor actor);

}  // namespace troupe::core
