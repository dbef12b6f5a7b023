#pragma once

#include "scene/live/outline.hpp"
#include "scene/live/workshop.hpp"

#include <troupe/scene/authored.hpp>

namespace troupe::detail {

AuthoredActor authored_at(const Outline& outline, const Cast& cast, std::uint32_t node,
                          Workshop& workshop, const Catalog& catalog);

}  // namespace troupe::detail
