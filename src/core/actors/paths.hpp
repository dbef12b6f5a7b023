#pragma once

#include "core/access.hpp"

#include <string_view>

namespace troupe::core {

/// From a null actor, relative paths start among the roots.
Actor follow_path(Engine& engine, Actor from, std::string_view path);
/// Like `follow_path`, but also finds an actor that is away.
Actor follow_path_or_away(Engine& engine, Actor from, std::string_view path);
/// The actor must be readable by the caller, or away.
Actor parent_of(Actor actor);

}  // namespace troupe::core
