#pragma once

#include "xr/headset.hpp"

#include <troupe/core/world.hpp>

namespace troupe::openxr {

/// Implements `Headset::connect`.
[[nodiscard]] std::unique_ptr<xr::Connection> connect(World& world,
                                                      const xr::Headset::NeedContext& need_context);

}  // namespace troupe::openxr
