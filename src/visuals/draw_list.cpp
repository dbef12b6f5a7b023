#include <troupe/visuals/draw_list.hpp>

#include <glm/ext/matrix_clip_space.hpp>

namespace troupe {

glm::mat4 DrawCamera::projection(float aspect) const {
    if (orthographic_height > 0) {
        const float top = orthographic_height / 2;
        return glm::ortho(-top * aspect, top * aspect, -top, top, near_plane, far_plane);
    }
    return glm::perspective(glm::radians(field_of_view), aspect, near_plane, far_plane);
}

}  // namespace troupe
