#include "surface_program.hpp"

#include "embedded_shaders.h"
#include "lighting.hpp"
#include "program.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

namespace troupe::renderer {

SurfaceProgram::SurfaceProgram(bool cuts_out)
    : program_{link_program(shaders::surface_vert, shaders::surface_frag,
                            fmt::format("#define MAX_LIGHTS {}\n{}", Lighting::max_lights,
                                        cuts_out ? "#define CUTOUT\n" : ""))} {
    const GLuint id = program_.id();
    glProgramUniform1i(id, locate("base_texture"), base_texture_unit);
    glProgramUniform1i(id, locate("instances"), instances_unit);
    glUniformBlockBinding(id, glGetUniformBlockIndex(id, "Lighting"), Lighting::binding);
    base_alpha_ = locate("base_alpha");
    cutoffs_ = locate("cutoffs");
    material_blends_ = locate("material_blends");
    lit_ = locate("lit");
}

void SurfaceProgram::set_view(const Eyes& eyes) const {
    const std::array to_clip{eyes.to_clip(0), eyes.to_clip(eyes.count() - 1)};
    glProgramUniform1i(program_.id(), locate("eye_count"), eyes.count());
    glProgramUniform3fv(program_.id(), locate("eye"), 1, &eyes.pose()[3].x);
    glProgramUniformMatrix4fv(program_.id(), locate("eye_relative_to_clip"), to_clip.size(),
                              GL_FALSE, &to_clip[0][0].x);
}

void SurfaceProgram::use(const MaterialData& material, const DrawState& state) const {
    glUseProgram(program_.id());
    glUniform1f(base_alpha_, material.base_color.a);
    const bool masks = material.alpha_mode == AlphaMode::mask && !state.cutout;
    glUniform2f(cutoffs_, masks ? material.alpha_cutoff : 0, state.cutout.value_or(0));
    glUniform1i(material_blends_, material.alpha_mode == AlphaMode::blend ? 1 : 0);
    glUniform1i(lit_, state.lit ? 1 : 0);
}

GLint SurfaceProgram::locate(const char* uniform) const {
    return glGetUniformLocation(program_.id(), uniform);
}

}  // namespace troupe::renderer
