#include "program.hpp"

#include "bindings.hpp"
#include "embedded_shaders.h"

#include <troupe/platform/surface.hpp>
#include <troupe/visuals/atmosphere.hpp>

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
    const char* version =
        stage == GL_COMPUTE_SHADER ? "#version 430 core\n" : "#version 410 core\n";
    const std::array<const char*, 2> sources{version, source.c_str()};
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
    for (const auto& [name, unit] : {std::pair{"t_sky_image", maps_unit},
                                     {"t_instances", instances_unit},
                                     {"t_joints", joints_unit},
                                     {"t_morph_weights", morph_weights_unit},
                                     {"t_morph_targets", morph_targets_unit},
                                     {"t_more_influences", more_influences_unit},
                                     {"t_shadows", shadows_unit},
                                     {"t_lamp_shadows", lamp_shadows_unit},
                                     {"t_sky_specular", sky_specular_unit},
                                     {"t_sky_diffuse", sky_diffuse_unit},
                                     {"t_clusters", clusters_unit},
                                     {"t_lamps", lamps_unit},
                                     {"t_occlusion", occlusion_unit},
                                     {"t_behind", behind_unit},
                                     {"t_glass_depths", glass_depths_unit}}) {
        glProgramUniform1i(program, glGetUniformLocation(program, name), unit);
    }
    for (GLint map = 0; std::cmp_less(map, assets::material_maps.size()); ++map) {
        const std::string name = fmt::format("t_maps[{}]", map);
        glProgramUniform1i(program, glGetUniformLocation(program, name.c_str()), maps_unit + map);
    }
}

void link(const gl::Program& program) {
    glLinkProgram(program.id());
    require(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    join_bindings(program.id());
}

std::string constants() {
    return fmt::format(
        "#define MAX_LIGHTS {}\n#define CASCADES {}\n#define SHADOW_SIZE {}.0\n"
        "#define LAMP_SHADOWS {}\n#define LAMP_SHADOW_SIZE {}.0\n#define SKY_LEVELS {}.0\n"
        "#define CLUSTERS ivec3({}, {}, {})\n#define LEVELS {}\n"
        "#define CULL_BLOCK {}\n",
        max_lights, max_cascades, shadow_size, DrawEffects::most_lamp_shadows, lamp_shadow_size,
        sky_levels - 1, cluster_grid.x, cluster_grid.y, cluster_grid.z, max_levels, cull_block);
}

}  // namespace

gl::Program link_program(const ProgramSource& source) {
    const std::string prelude = source.defines + constants() + shaders::view;
    gl::Program program;
    attach(program, GL_VERTEX_SHADER, prelude + shaders::eyes + source.vertex);
    attach(program, GL_FRAGMENT_SHADER, prelude + source.fragment);
    if (!source.linked_vertex.empty()) {
        attach(program, GL_VERTEX_SHADER, source.linked_vertex);
    }
    if (!source.linked_fragment.empty()) {
        attach(program, GL_FRAGMENT_SHADER, source.linked_fragment);
    }
    link(program);
    return program;
}

gl::Program link_compute_program(const std::string& source) {
    gl::Program program;
    attach(program, GL_COMPUTE_SHADER, constants() + source);
    link(program);
    return program;
}

}  // namespace troupe::renderer
