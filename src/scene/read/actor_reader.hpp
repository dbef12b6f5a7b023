#pragma once

#include "read/document.hpp"

#include <cstdint>
#include <memory>

namespace troupe::scene {

inline constexpr std::string_view us_behaviours = "behaviors";

/// Where an actor that is nobody's child is written.
enum class Top : std::uint8_t { prefab, file };

/// Null if it is not an object.
std::shared_ptr<const Blueprint> read_actor(Document& document, Json json, Top top);
/// A blueprint that is never made, whose children are a scene's actors.
std::shared_ptr<const Blueprint> read_actors(Document& document, Json list);

/// Whether an actor can have that key.
bool is_actor_key(const core::Catalog& catalog, std::string_view key);

}  // namespace troupe::scene
