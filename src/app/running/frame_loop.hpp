#pragma once

// Each loop runs until `last_step`, until the world quits, or until Ctrl-C. `watch` may be null.

#include "running/watch.hpp"
#include "running/xr_driver.hpp"

namespace troupe::app {

/// Steps as fast as possible, or in real time if `real_time` is set or the run has used a headset.
void run_headless(World& world, XrDriver& xr, Watch* watch, std::uint64_t last_step,
                  bool real_time);
/// This loop also ends when the window is closed.
void run_in_window(World& world, Display& display, XrDriver& xr, Watch* watch,
                   std::uint64_t last_step);

}  // namespace troupe::app
