#pragma once

#include "read/faults.hpp"

#include <troupe/core/world.hpp>

#include <set>

namespace troupe::scene {

/// Has every behaviour and subsystem that names one of these files read it again. See
/// `AssetChanged`. The caller holds the world from settling.
void refresh_users(World& world, const std::set<std::string>& files, Faults& faults);

}  // namespace troupe::scene
