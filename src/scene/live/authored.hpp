#pragma once

#include "live/flat_scene.hpp"
#include "live/sandbox.hpp"

#include <troupe/scene/authored.hpp>

namespace troupe::scene {

AuthoredActor authored_at(const FlatScene& flat, const ActorList& actor_list, std::uint32_t node,
                          Sandbox& sandbox, const core::Catalog& catalog);

}  // namespace troupe::scene
