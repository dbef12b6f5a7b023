#pragma once

// Each runs until the last step, until the world quits, or until Ctrl-C. `watch` may be null.

#include "running/watch.hpp"
#include "running/xr_driver.hpp"

namespace troupe::app {

/// As fast as it can, unless it `keeps_time`, or while there is a headset.
void run_headless(World& world, XrDriver& xr, Watch* watch, std::uint64_t last_step,
                  bool keeps_time);
/// It also ends when the window is closed.
void run_in_window(World& world, Display& display, XrDriver& xr, Watch* watch,
                   std::uint64_t last_step);

}  // namespace troupe::app
