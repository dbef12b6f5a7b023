#pragma once

#include <troupe/core/compiler.hpp>

namespace troupe::ext {

/// Sets an environment variable unless the user has set it, for a library that takes its options in
/// that way. Call it while types are being registered, before a world has threads.
TROUPE_API void default_environment_variable(const char* name, const char* value);

}  // namespace troupe::ext
