#include "visuals/framing_camera.hpp"

#include "sign_bounds.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::visuals {
namespace {

constexpr float field_of_view = 40;
constexpr float degrees_per_pixel = 0.3F;
constexpr float distance_per_notch = 0.88F;
constexpr float most_notches = 40;

}  // namespace

DrawCamera FramingCamera::look_at(const DrawList& list, float aspect) {
    if (framed_.empty()) {
        framed_ = with_signs(bounds_of(list), list);
    }
    const Extent extent{framed_};
    const float size = std::hypot(extent.half_size.x, extent.half_size.y, extent.half_size.z);
    const float radius = size > 0 ? size : 1;
    const float narrowest_half_angle =
        std::atan(std::tan(glm::radians(field_of_view / 2)) * std::min(aspect, 1.0F));
    const float distance =
        radius / std::sin(narrowest_half_angle) * std::pow(distance_per_notch, zoom_notches_);

    glm::mat4 pose = glm::translate(glm::mat4{1}, extent.centre);
    pose = glm::rotate(pose, glm::radians(yaw_degrees_), {0, 1, 0});
    pose = glm::rotate(pose, glm::radians(pitch_degrees_), {1, 0, 0});
    return {.pose = glm::translate(pose, {0, 0, distance}),
            .field_of_view = field_of_view,
            .near_plane = distance / 100,
            .far_plane = distance + radius * 1000};
}

void FramingCamera::orbit(glm::vec2 pixels) {
    yaw_degrees_ = std::remainder(yaw_degrees_ - pixels.x * degrees_per_pixel, 360.0F);
    pitch_degrees_ = std::clamp(pitch_degrees_ - pixels.y * degrees_per_pixel, -90.0F, 90.0F);
}

void FramingCamera::zoom(float notches) {
    zoom_notches_ = std::clamp(zoom_notches_ + notches, -most_notches, most_notches);
}

}  // namespace troupe::visuals
