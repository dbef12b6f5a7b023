#pragma once

#include "eyes.hpp"
#include "platform/gl_object.hpp"

#include <troupe/visuals/draw_list.hpp>

namespace troupe::renderer {

/// Chooses the lights of a view, and hands them to the shaders.
class Lighting {
public:
    static constexpr std::size_t max_lights = 32;
    static constexpr GLuint binding = 0;

    void bind(const DrawList& list, const Eyes& eyes);

private:
    void choose(const DrawList& list, const Eyes& eyes);

    gl::Buffer buffer_;
    std::vector<DrawLight> chosen_;
};

}  // namespace troupe::renderer
