#pragma once

#include "platform/gl_object.hpp"

#include <string>

namespace troupe::renderer {

/// GLSL without its version. Each stage gets `defines`, the renderer's constants and view.glsl
/// first, and the vertex stage eyes.glsl.
struct ProgramSource {
    std::string vertex;
    std::string fragment;
    std::string defines{};
    /// More of the fragment stage, which is compiled by itself and gets none of that.
    std::string linked{};
};

/// Joins it to the blocks and units of bindings.hpp. Throws `PlatformError`, with the driver's log.
[[nodiscard]] gl::Program link_program(const ProgramSource& source);

}  // namespace troupe::renderer
