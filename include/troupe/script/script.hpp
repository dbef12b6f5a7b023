#pragma once

// Lua scripts and expressions. They come with the module "script"; a program that loads no modules
// links troupe-script and calls:
//
//     troupe::add_scripts(registry);

#include <troupe/core/registry.hpp>

namespace troupe {

/// Lets the registry's worlds use scripts and expressions, and adds the subsystem `@scripts`.
TROUPE_API void add_scripts(Registry& registry);

}  // namespace troupe
