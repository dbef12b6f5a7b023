#pragma once

#include "platform/gl_object.hpp"

#include <troupe/visuals/draw_list.hpp>

#include <map>

namespace troupe::renderer {

/// The shader features that a pass needs for every batch.
struct PassFeatures {
    bool depth_only = false;
    bool shadows = false;
    bool sky = false;
};

/// One variant of the shaders that draw a mesh.
class SurfaceProgram {
public:
    /// `user_code` may be empty. Throws `PlatformError`.
    SurfaceProgram(const std::string& defines, const std::string& user_code);

    void use(const DrawBatch& batch);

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
    [[nodiscard]] GLint locate(const char* uniform) const;

    gl::Program program_;
    GLint factors_ = locate("t_factors");
    GLint emissive_ = locate("t_emissive");
    GLint alpha_ = locate("t_alpha");
    GLint counts_ = locate("t_counts");
    GLint map_transforms_ = locate("t_map_transforms");
    GLint second_uvs_ = locate("t_second_uvs");
    std::map<std::string, UserUniform> user_uniforms_;
};

/// Compiles each variant when it is first needed. Variants exist because a shader pays even for the
/// branches that it skips.
class SurfacePrograms {
public:
    [[nodiscard]] SurfaceProgram& program_for(const DrawBatch& batch, PassFeatures pass);
    void forget_unloaded();

    /// The reasons why users' shaders were refused. Each is returned once.
    [[nodiscard]] std::vector<std::string> take_faults() { return std::exchange(faults_, {}); }

private:
    struct Variants {
        /// Keyed by a bit mask of features.
        std::map<std::uint32_t, SurfaceProgram> programs;
        bool refused = false;
    };

    Variants plain_;
    std::map<std::weak_ptr<const DrawShader>, Variants, std::owner_less<>> users_;
    std::vector<std::string> faults_;
};

}  // namespace troupe::renderer
