#pragma once

#include "gpu_batch.hpp"
#include "program.hpp"

#include <map>

namespace troupe::renderer {

using MaterialMap = std::optional<TextureUse> MaterialData::*;

/// Whether the map is read as sRGB.
[[nodiscard]] inline bool is_color(MaterialMap map) {
    return map == &MaterialData::base_color_texture || map == &MaterialData::emissive_texture ||
           map == &MaterialData::sheen_color_texture ||
           map == &MaterialData::specular_color_texture;
}

/// A user's GLSL for each stage. Either may be empty.
struct UserCode {
    std::string vertex;
    std::string fragment;
};

/// One variant of the shaders that draw a mesh.
class SurfaceProgram {
public:
    /// Throws `PlatformError`.
    SurfaceProgram(const std::string& defines, std::vector<MaterialMap> maps, const UserCode& user);

    void use(const GpuBatch& gpu_batch) const;
    /// The maps that it reads, in the order of their units.
    [[nodiscard]] const std::vector<MaterialMap>& maps() const { return maps_; }

private:
    struct UserUniform {
        GLint location = -1;
        GLenum type = 0;
        /// The initial value that the shader declares.
        glm::vec4 initial{0};
    };

    void find_user_uniforms();
    void set_maps(const MaterialData& material) const;
    void set_user_uniforms(const DrawBatch& batch) const;

    gl::Program program_;
    std::vector<MaterialMap> maps_;
    GLint factors_ = locate(program_, "t_factors");
    GLint emissive_ = locate(program_, "t_emissive");
    GLint alpha_ = locate(program_, "t_alpha");
    GLint terms_ = locate(program_, "t_terms");
    GLint counts_ = locate(program_, "t_counts");
    GLint coarse_ = locate(program_, "t_coarse");
    GLint map_transforms_ = locate(program_, "t_map_transforms");
    GLint second_uvs_ = locate(program_, "t_second_uvs");
    std::map<std::string, UserUniform> user_uniforms_;
};

}  // namespace troupe::renderer
