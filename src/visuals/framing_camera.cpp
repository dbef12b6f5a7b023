#include "visuals/framing_camera.hpp"

#include "sign_bounds.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::visuals {
namespace {

constexpr float field_of_view = 30;
constexpr float filled_share = 0.9F;
constexpr int centring_rounds = 3;
constexpr float degrees_per_pixel = 0.3F;
constexpr float distance_per_notch = 0.88F;
constexpr float most_notches = 40;

}  // namespace

glm::mat3 FramingCamera::axes() const {
    return glm::mat3_cast(glm::quat{glm::radians(glm::vec3{pitch_degrees_, yaw_degrees_, 0})});
}

// Each side of the view is a plane, which is pushed in until it touches a vertex. The eye then goes
// where the tighter pair of planes meets. The other pair is narrowed to meet there too, which
// centres the picture.
void FramingCamera::frame(const DrawList& list, float aspect) {
    const Bounds signs = with_signs({}, list);
    const auto bounds_along = [&](const glm::mat3& rows) {
        Bounds bounds = bounds_of(list, rows);
        if (!signs.empty()) {
            bounds.add(Extent{signs}.moved(glm::mat4x3{rows}));
        }
        return bounds;
    };
    const glm::mat3 to_view = glm::transpose(axes());
    const Bounds all = bounds_along(to_view);
    if (all.empty()) {
        return;
    }
    const glm::vec3 half = all.half_size();
    const float size = std::hypot(half.x, half.y, half.z);
    radius_ = size > 0 ? size : 1;

    glm::vec2 slopes =
        glm::vec2{aspect, 1} * std::tan(glm::radians(field_of_view / 2)) * filled_share;
    const auto reach = [&](float side) {
        const glm::mat3 planes{side, 0, 0, 0, side, 0, slopes.x, slopes.y, 1};
        return glm::vec2{bounds_along(planes * to_view).max} - slopes * all.centre().z;
    };
    for (int round = 0; round < centring_rounds; ++round) {
        const glm::vec2 ahead = reach(1);
        const glm::vec2 behind = reach(-1);
        if (round == 0) {
            const glm::vec2 depths = (ahead + behind) / (2.0F * slopes);
            // The eye stays clear of the model, however that is turned.
            distance_ = std::max({depths.x, depths.y, radius_ * 1.1F});
        }
        pivot_ = axes() * glm::vec3{(ahead - behind) / 2.0F, all.centre().z};
        slopes = (ahead + behind) / (2 * distance_);
    }
    has_framed_ = true;
    aspect_ = aspect;
}

DrawCamera FramingCamera::look_at(const DrawList& list, float aspect) {
    if (!has_framed_) {
        frame(list, aspect);
    }
    const float distance =
        distance_ * std::max(aspect_ / aspect, 1.0F) * std::pow(distance_per_notch, zoom_notches_);
    glm::mat4 pose{axes()};
    pose[3] = {pivot_ + glm::vec3{pose[2]} * distance, 1};
    return {.pose = pose,
            .field_of_view = field_of_view,
            .near_plane = distance / 100,
            .far_plane = distance + radius_ * 1000};
}

void FramingCamera::orbit(glm::vec2 pixels) {
    yaw_degrees_ = std::remainder(yaw_degrees_ - pixels.x * degrees_per_pixel, 360.0F);
    pitch_degrees_ = std::clamp(pitch_degrees_ - pixels.y * degrees_per_pixel, -90.0F, 90.0F);
}

void FramingCamera::zoom(float notches) {
    zoom_notches_ = std::clamp(zoom_notches_ + notches, -most_notches, most_notches);
}

}  // namespace troupe::visuals
