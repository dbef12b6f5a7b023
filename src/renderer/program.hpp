#pragma once

#include "platform/gl_object.hpp"

#include <string>

namespace troupe::renderer {

/// GLSL without a `#version` line. Each stage is prefixed with `defines`, the renderer's constants
/// and view.glsl. The vertex stage also gets eyes.glsl.
struct ProgramSource {
    std::string vertex;
    std::string fragment;
    std::string defines{};
    /// More code for each stage. It is compiled separately, without that prefix.
    std::string linked_vertex{};
    std::string linked_fragment{};
};

/// Links the program, and binds it to the blocks and units of bindings.hpp. Throws `PlatformError`
/// with the driver's log.
[[nodiscard]] gl::Program link_program(const ProgramSource& source);
/// Like `link_program`, for a compute shader. It needs OpenGL 4.3.
[[nodiscard]] gl::Program link_compute_program(const std::string& source);

[[nodiscard]] inline GLint locate(const gl::Program& program, const char* uniform) {
    return glGetUniformLocation(program.id(), uniform);
}

}  // namespace troupe::renderer
