#include "surface_program.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <troupe/platform/surface.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace troupe::renderer {
namespace {

using Features = std::array<std::pair<const char*, bool>, 13>;

bool cuts_out(const DrawBatch& batch) {
    return batch.state.cutout || batch.material_data().alpha_mode == AlphaMode::mask;
}

/// A shadow pass needs a user's shader only if the shader can cut holes.
std::shared_ptr<const DrawShader> shader_of(const DrawBatch& batch, PassFeatures pass) {
    const bool matters = batch.material && (!pass.depth_only || cuts_out(batch));
    return matters ? batch.material->shader : nullptr;
}

Features features_of(const DrawBatch& batch, PassFeatures pass) {
    const MaterialData& material = batch.material_data();
    const MeshData& mesh = batch.model->meshes[batch.part];
    const bool lit = batch.state.lit && !pass.depth_only;
    const bool colored = !pass.depth_only || cuts_out(batch);
    return {{{"BASE_COLOR_MAP", colored && material.base_color_texture},
             {"METALLIC_ROUGHNESS_MAP", lit && material.metallic_roughness_texture},
             {"NORMAL_MAP", lit && material.normal_texture},
             {"OCCLUSION_MAP", lit && material.occlusion_texture},
             {"EMISSIVE_MAP", lit && material.emissive_texture},
             {"CUTOUT", cuts_out(batch)},
             {"SKINNED", !batch.joints.empty() && !mesh.influences.empty()},
             {"MORPHED", !batch.morph_weights.empty() && !mesh.morph_targets.empty()},
             {"LIT", lit},
             {"SHADOWS", lit && pass.shadows},
             {"SKY", lit && pass.sky},
             {"DEPTH_ONLY", pass.depth_only},
             {"USER_SHADER", shader_of(batch, pass) != nullptr}}};
}

std::string defines_for(const Features& features) {
    std::string defines;
    for (const auto& [name, wanted] : features) {
        defines += wanted ? fmt::format("#define {}\n", name) : "";
    }
    return defines;
}

/// Drivers begin an error message with "0:12(5): " or "0(12) : ", where 12 is the line.
std::string located(std::string_view log, const std::string& file) {
    log = log.substr(log.find(": ") + 2);
    log = log.substr(0, log.find('\n'));
    int line = 0;
    if (log.starts_with("0:") || log.starts_with("0(")) {
        std::from_chars(log.data() + 2, log.data() + log.size(), line);
    }
    const std::size_t text = log.find(": ", log.find("error"));
    return fmt::format("{}{}: {}", file, line > 0 ? fmt::format(":{}", line) : "",
                       text == std::string_view::npos ? log : log.substr(text + 2));
}

ProgramSource source_of(const std::string& defines, const std::string& user_code) {
    const std::string surface = shaders::surface;
    return {.vertex = shaders::surface_vert,
            .fragment = surface + shaders::lighting + shaders::reflection + shaders::surface_frag,
            .defines = defines,
            .linked = user_code.empty() ? "" : surface + "#line 1\n" + user_code};
}

}  // namespace

SurfaceProgram::SurfaceProgram(const std::string& defines, const std::string& user_code)
    : program_{link_program(source_of(defines, user_code))} {
    if (!user_code.empty()) {
        find_user_uniforms();
    }
}

void SurfaceProgram::use(const DrawBatch& batch) {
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
    set_maps(material);
    set_user_uniforms(batch);
}

void SurfaceProgram::set_maps(const MaterialData& material) const {
    if (map_transforms_ < 0) {
        return;
    }
    std::array<glm::mat3x2, assets::material_maps.size()> transforms{};
    GLint second_uvs = 0;
    for (std::size_t map = 0; map < assets::material_maps.size(); ++map) {
        const TextureUse use = (material.*assets::material_maps.at(map)).value_or(TextureUse{});
        transforms.at(map) = use.transform;
        second_uvs += use.second_uv ? 1 << map : 0;
    }
    glUniformMatrix3x2fv(map_transforms_, transforms.size(), GL_FALSE, &transforms[0][0].x);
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
        uniform.location = locate(name.data());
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

GLint SurfaceProgram::locate(const char* uniform) const {
    return glGetUniformLocation(program_.id(), uniform);
}

SurfaceProgram& SurfacePrograms::program_for(const DrawBatch& batch, PassFeatures pass) {
    const Features features = features_of(batch, pass);
    std::uint32_t bits = 0;
    for (const auto& [name, wanted] : features) {
        bits = (bits << 1U) | (wanted ? 1U : 0U);
    }
    const std::shared_ptr<const DrawShader> shader = shader_of(batch, pass);
    Variants& variants = shader ? users_[shader] : plain_;
    if (const auto found = variants.programs.find(bits); found != variants.programs.end()) {
        return found->second;
    }
    const std::string defines = defines_for(features);
    if (shader && !variants.refused) {
        try {
            // The newline makes an empty file count as user code, so that its missing `shade` is
            // reported.
            return variants.programs.try_emplace(bits, defines, shader->source + '\n')
                .first->second;
        } catch (const PlatformError& error) {
            variants.refused = true;
            faults_.push_back(located(error.what(), shader->file));
        }
    }
    return variants.programs.try_emplace(bits, defines, shader ? shaders::refused : "")
        .first->second;
}

void SurfacePrograms::forget_unloaded() {
    std::erase_if(users_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace troupe::renderer
