#pragma once

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::scene {

/// JSON Schema (draft 7) for scene and prefab files that use the registry's types.
TROUPE_API std::string scene_schema(const Registry& registry);

}  // namespace troupe::scene
