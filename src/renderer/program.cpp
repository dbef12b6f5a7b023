#include "program.hpp"

#include "embedded_shaders.h"

#include <troupe/platform/surface.hpp>

#include <fmt/core.h>

#include <array>

namespace troupe::renderer {
namespace {

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
             PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        get_log(object, log.size(), nullptr, log.data());
        throw PlatformError{fmt::format("the graphics driver refused a shader: {}", log.data())};
    }
}

void attach(const gl::Program& program, GLenum stage, const char* source,
            std::string_view defines) {
    const std::string prelude = fmt::format("#version 410 core\n{}#line 1\n", defines);
    const std::array<const char*, 2> sources{prelude.c_str(), source};
    const gl::Shader shader{stage};
    glShaderSource(shader.id(), sources.size(), sources.data(), nullptr);
    glCompileShader(shader.id());
    require(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program.id(), shader.id());
}

}  // namespace

gl::Program link_program(const char* vertex, const char* fragment, std::string_view defines) {
    gl::Program program;
    attach(program, GL_VERTEX_SHADER, vertex, std::string{defines} + shaders::eyes);
    attach(program, GL_FRAGMENT_SHADER, fragment, defines);
    glLinkProgram(program.id());
    require(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    return program;
}

}  // namespace troupe::renderer
