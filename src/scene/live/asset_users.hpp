#pragma once

#include "scene/faults.hpp"

#include <troupe/core/world.hpp>

#include <set>

namespace troupe::scene {

/// Makes every behaviour and subsystem that names one of these files read it again. See
/// `AssetChanged`. The caller must hold a `Deferral`.
void refresh_users(World& world, const std::set<std::string>& files, Faults& faults);

}  // namespace troupe::scene
