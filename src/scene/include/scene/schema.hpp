#pragma once

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::scene {

/// JSON Schema (draft 7) for scene and prefab files that use the registry's types.
TROUPE_API std::string scene_schema(const Registry& registry, bool knows_all_types = false);

/// The registry with the types that a scene declares. Throws `SceneError` if those are faulty.
[[nodiscard]] TROUPE_API Registry types_of_scene(const Registry& registry, const std::string& file);

}  // namespace troupe::scene
