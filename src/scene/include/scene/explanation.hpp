#pragma once

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::scene {

/// Explains an actor of a scene: its behaviours, values, inherited values, bindings and message
/// routes. Nothing is started. Throws `SceneError`, or `Error` for a wrong path.
TROUPE_API std::string explain(const Registry& registry, const std::string& file,
                               const std::string& path);

}  // namespace troupe::scene
