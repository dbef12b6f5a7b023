#pragma once

#include <troupe/platform/view.hpp>
#include <troupe/visuals/draw_list.hpp>

namespace troupe::renderer {

/// The views from which one lamp's shadows are drawn: one for a spot, and the six faces of a cube
/// for a point or a very wide spot.
class LampShadow {
public:
    /// `reach` is the distance at which the lamp's light ends.
    LampShadow(const DrawLight& lamp, float reach, std::size_t first_layer);

    [[nodiscard]] std::size_t layer_count() const { return is_cube_ ? 6 : 1; }
    [[nodiscard]] Eye eye(std::size_t face) const;
    /// For `t_lamplit` in shadows.glsl.
    [[nodiscard]] glm::mat4 packed() const;

private:
    bool is_cube_;
    std::size_t first_layer_;
    glm::mat4 pose_{1};
    glm::mat4 projection_{1};
};

}  // namespace troupe::renderer
