#include "surface_program.hpp"

#include "embedded_shaders.h"

#include <algorithm>
#include <array>

namespace troupe::renderer {
namespace {

ProgramSource source_of(const std::string& defines, const UserCode& user) {
    const std::string surface = shaders::surface;
    const std::string vertex = shaders::vertex;
    const auto linked = [](const std::string& declarations, const std::string& code) {
        return code.empty() ? "" : declarations + "#line 1\n" + code;
    };
    return {.vertex = "#define PASSED out\n" + vertex + shaders::point + shaders::lighting +
                      shaders::surface_vert,
            .fragment = "#define PASSED in\n" + surface + shaders::point + shaders::lighting +
                        shaders::material + shaders::film + shaders::shadows + shaders::reflection +
                        shaders::peel + shaders::surface_frag,
            .defines = defines,
            .linked_vertex = linked(vertex, user.vertex),
            .linked_fragment = linked(surface, user.fragment)};
}

/// `t_layers` in material.glsl unpacks these.
std::array<glm::vec4, 6> terms_of(const MaterialData& material) {
    const float distance = material.attenuation_distance;
    const glm::vec3 absorption =
        distance > 0 ? -glm::log(glm::clamp(material.attenuation_color, 1e-6F, 1.0F)) / distance
                     : glm::vec3{0};
    return {{{material.specular_color, material.specular},
             {absorption, material.ior},
             {material.clearcoat, material.clearcoat_roughness, material.clearcoat_normal_scale, 0},
             {material.sheen_color, material.sheen_roughness},
             {material.iridescence, material.iridescence_ior, material.iridescence_thickness},
             {material.anisotropy, material.anisotropy_rotation, material.transmission,
              material.thickness}}};
}

}  // namespace

SurfaceProgram::SurfaceProgram(const std::string& defines, std::vector<MaterialMap> maps,
                               const UserCode& user)
    : program_{link_program(source_of(defines, user))}, maps_{std::move(maps)} {
    if (!user.vertex.empty() || !user.fragment.empty()) {
        find_user_uniforms();
    }
}

void SurfaceProgram::use(const GpuBatch& gpu_batch) const {
    const DrawBatch& batch = gpu_batch.source();
    const MaterialData& material = batch.material_data();
    const MeshData& mesh = batch.model->meshes[batch.part];
    const bool masks = material.alpha_mode == AlphaMode::mask && !batch.state.cutout;
    glUseProgram(program_.id());
    glUniform4f(factors_, material.metallic, material.roughness, material.normal_scale,
                material.occlusion_strength);
    glUniform3fv(emissive_, 1, &material.emissive.x);
    glUniform4f(alpha_, material.base_color.a, masks ? material.alpha_cutoff : 0,
                batch.state.cutout.value_or(0), material.alpha_mode == AlphaMode::blend ? 1 : 0);
    const glm::ivec4 counts{batch.joints.size() / batch.instances.size(),
                            batch.morph_weights.size() / batch.instances.size(),
                            mesh.morph_targets.size(), mesh.vertices.size()};
    glUniform4iv(counts_, 1, &counts.x);
    glUniform1f(coarse_, gpu_batch.levels().size() > 1 ? 1 : 0);
    if (terms_ >= 0) {
        const std::array terms = terms_of(material);
        glUniform4fv(terms_, terms.size(), &terms[0].x);
    }
    set_maps(material);
    set_user_uniforms(batch);
}

void SurfaceProgram::set_maps(const MaterialData& material) const {
    if (map_transforms_ < 0) {
        return;
    }
    std::array<glm::mat3x2, assets::material_maps.size()> transforms{};
    GLint second_uvs = 0;
    for (std::size_t place = 0; place < maps_.size(); ++place) {
        const TextureUse use = (material.*maps_[place]).value_or(TextureUse{});
        transforms.at(place) = use.transform;
        second_uvs += use.second_uv ? 1 << place : 0;
    }
    glUniformMatrix3x2fv(map_transforms_, static_cast<GLsizei>(maps_.size()), GL_FALSE,
                         &transforms[0][0].x);
    glUniform1i(second_uvs_, second_uvs);
}

void SurfaceProgram::find_user_uniforms() {
    GLint count = 0;
    glGetProgramiv(program_.id(), GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 256> name{};
        GLint size = 0;
        UserUniform uniform;
        glGetActiveUniform(program_.id(), index, name.size(), nullptr, &size, &uniform.type,
                           name.data());
        constexpr std::array<GLenum, 6> settable{GL_FLOAT,      GL_FLOAT_VEC2, GL_FLOAT_VEC3,
                                                 GL_FLOAT_VEC4, GL_INT,        GL_BOOL};
        uniform.location = locate(program_, name.data());
        if (!std::string_view{name.data()}.starts_with("t_") && uniform.location >= 0 &&
            std::ranges::find(settable, uniform.type) != settable.end()) {
            glGetUniformfv(program_.id(), uniform.location, &uniform.initial.x);
            user_uniforms_.emplace(name.data(), uniform);
        }
    }
}

void SurfaceProgram::set_user_uniforms(const DrawBatch& batch) const {
    for (const auto& [name, uniform] : user_uniforms_) {
        const auto given = batch.material->uniforms.find(name);
        const glm::vec4& value =
            given == batch.material->uniforms.end() ? uniform.initial : given->second;
        if (uniform.type == GL_INT) {
            glUniform1i(uniform.location, static_cast<GLint>(std::clamp(value.x, -2e9F, 2e9F)));
        } else if (uniform.type == GL_FLOAT || uniform.type == GL_BOOL) {
            glUniform1f(uniform.location, value.x);
        } else {
            const std::array set{glUniform2fv, glUniform3fv, glUniform4fv};
            set.at(uniform.type - GL_FLOAT_VEC2)(uniform.location, 1, &value.x);
        }
    }
}

}  // namespace troupe::renderer
