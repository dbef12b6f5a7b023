#pragma once

#include "eyes.hpp"
#include "platform/gl_object.hpp"

#include <troupe/visuals/draw_list.hpp>

namespace troupe::renderer {

inline constexpr GLint base_texture_unit = 0;
inline constexpr GLint instances_unit = 1;
inline constexpr GLuint instance_attribute = 4;

/// The shaders that draw a mesh.
class SurfaceProgram {
public:
    /// A shader that can discard is slower even when it does not, so that one is a second program.
    explicit SurfaceProgram(bool cuts_out);

    void set_view(const Eyes& eyes) const;
    void use(const MaterialData& material, const DrawState& state) const;

private:
    [[nodiscard]] GLint locate(const char* uniform) const;

    gl::Program program_;
    GLint base_alpha_ = -1;
    GLint cutoffs_ = -1;
    GLint material_blends_ = -1;
    GLint lit_ = -1;
};

}  // namespace troupe::renderer
