#pragma once

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::scene {

/// Why an actor of a scene is as it is: its behaviours, values, inherited values, bindings and the
/// ways of its messages. Nothing is started. Throws `SceneError`, or `Error` for a wrong path.
std::string explain(const Registry& registry, const std::string& file, const std::string& path);

}  // namespace troupe::scene
