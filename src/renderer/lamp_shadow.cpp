#include "lamp_shadow.hpp"

#include "cascades.hpp"

#include <glm/ext/matrix_clip_space.hpp>

namespace troupe::renderer {
namespace {

/// A wider view would spend too few texels on its middle.
constexpr float widest_spot_degrees = 120;
/// Keeps the filter's taps inside the layer.
constexpr float rim_share = 1.02F;
constexpr float nearest_caster = 0.02F;

/// The axes of a face's view, in the cube's axes.
glm::mat4 face_turn(std::size_t face) {
    const auto axis = [face](std::size_t index) {
        return glm::mat3{1}[static_cast<int>(((face / 2) + index) % 3)];
    };
    const float side = face % 2 == 0 ? 1 : -1;
    return glm::mat3{axis(0) * side, axis(1), axis(2) * side};
}

}  // namespace

LampShadow::LampShadow(const DrawLight& lamp, float reach, std::size_t first_layer)
    : is_cube_{lamp.kind == LightKind::point || lamp.cone_degrees > widest_spot_degrees},
      first_layer_{first_layer},
      pose_{is_cube_ ? glm::mat3{1} : facing_along(lamp.direction)} {
    pose_[3] = {lamp.position, 1};
    const float slope =
        is_cube_ ? 1 : std::tan(glm::radians(std::max(lamp.cone_degrees, 1.0F) / 2));
    projection_ = glm::perspective(2 * std::atan(slope * rim_share), 1.0F,
                                   std::min(nearest_caster, reach / 100), reach);
}

Eye LampShadow::eye(std::size_t face) const {
    return {pose_ * face_turn(face), projection_};
}

glm::mat4 LampShadow::packed() const {
    glm::mat4 numbers = pose_;
    numbers[0].w = 1 / projection_[0][0];
    numbers[3] = {first_layer_, is_cube_ ? 1 : 0, projection_[2][2], projection_[3][2]};
    return numbers;
}

}  // namespace troupe::renderer
