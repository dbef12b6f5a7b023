#include "program.hpp"

#include "bindings.hpp"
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

void attach(const gl::Program& program, GLenum stage, const std::string& source) {
    const std::array<const char*, 2> sources{"#version 410 core\n", source.c_str()};
    const gl::Shader shader{stage};
    glShaderSource(shader.id(), sources.size(), sources.data(), nullptr);
    glCompileShader(shader.id());
    require(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program.id(), shader.id());
}

void join_bindings(GLuint program) {
    for (const auto& [name, block] :
         {std::pair{"t_Lighting", lighting_block}, {"t_View", view_block}}) {
        if (const GLuint index = glGetUniformBlockIndex(program, name); index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, block);
        }
    }
    for (const auto& [name, unit] : {std::pair{"t_maps[0]", maps_unit},
                                     {"t_maps[1]", maps_unit + 1},
                                     {"t_maps[2]", maps_unit + 2},
                                     {"t_maps[3]", maps_unit + 3},
                                     {"t_maps[4]", maps_unit + 4},
                                     {"t_sky_image", maps_unit},
                                     {"t_instances", instances_unit},
                                     {"t_joints", joints_unit},
                                     {"t_morph_weights", morph_weights_unit},
                                     {"t_morph_targets", morph_targets_unit},
                                     {"t_shadows", shadows_unit},
                                     {"t_sky_specular", sky_specular_unit},
                                     {"t_sky_diffuse", sky_diffuse_unit}}) {
        glProgramUniform1i(program, glGetUniformLocation(program, name), unit);
    }
}

}  // namespace

gl::Program link_program(const ProgramSource& source) {
    const std::string prelude = fmt::format(
        "{}#define MAX_LIGHTS {}\n#define CASCADES {}\n#define SHADOW_SIZE {}.0\n"
        "#define SKY_LEVELS {}.0\n{}",
        source.defines, max_lights, max_cascades, shadow_size, sky_levels - 1, shaders::view);
    gl::Program program;
    attach(program, GL_VERTEX_SHADER, prelude + shaders::eyes + source.vertex);
    attach(program, GL_FRAGMENT_SHADER, prelude + source.fragment);
    if (!source.linked.empty()) {
        attach(program, GL_FRAGMENT_SHADER, source.linked);
    }
    glLinkProgram(program.id());
    require(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    join_bindings(program.id());
    return program;
}

}  // namespace troupe::renderer
