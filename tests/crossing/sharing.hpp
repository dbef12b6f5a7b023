#pragma once

#include "crossing/sketch.hpp"

namespace troupe::test {

/// Hosts the plot with every actor replicated, and with a copy of each "it" that is spawned from
/// C++. It gives the first way in which an early or a late client ends up unlike the host, or
/// nothing.
std::string difference_on_clients(const Plot& plot);

}  // namespace troupe::test
