#pragma once

// Particles. They come with the module "particles"; a program that loads no modules links
// troupe-particles and calls:
//
//     troupe::add_particles(registry);

#include <troupe/core/registry.hpp>

namespace troupe {

/// Adds the behaviour `Particles`, and the subsystem that draws it.
TROUPE_API void add_particles(Registry& registry);

}  // namespace troupe
