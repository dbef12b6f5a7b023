#pragma once

#include "platform/gl_object.hpp"

#include <string_view>

namespace troupe::renderer {

/// Compiles and links two shaders, each after `defines`. Throws `PlatformError` if the driver
/// refuses.
[[nodiscard]] gl::Program link_program(const char* vertex, const char* fragment,
                                       std::string_view defines = {});

}  // namespace troupe::renderer
