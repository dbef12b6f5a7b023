#pragma once

#include "read/document.hpp"

#include <cstdint>
#include <memory>

namespace troupe::scene {

inline constexpr std::string_view us_behaviours = "behaviors";

/// Where an actor without a parent is written: under "prefabs", or as a whole file.
enum class Top : std::uint8_t { prefab, file };

/// Returns null if the JSON is not an object.
std::shared_ptr<const Blueprint> read_actor(Document& document, Json json, Top top);
/// Returns a blueprint that is never instantiated, whose children are a scene's actors.
Child read_actors(Document& document, Json list);

/// Whether an actor can have that key.
bool is_actor_key(const core::Catalog& catalog, std::string_view key);

}  // namespace troupe::scene
