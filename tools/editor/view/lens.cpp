#include "lens.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

constexpr float radians_per_pixel = 0.006F;
constexpr float steepest = 1.5705F;
constexpr float nearest = 1e-3F;
constexpr float farthest = 1e6F;

glm::vec2 projected(const Lens& lens, glm::vec3 point, float depth) {
    const glm::vec3 offset = point - glm::vec3{lens.camera.pose[3]};
    const glm::vec2 across{glm::dot(offset, glm::vec3{lens.camera.pose[0]}),
                           -glm::dot(offset, glm::vec3{lens.camera.pose[1]})};
    return (lens.size / 2.0F) + (across / lens.metres_per_pixel(depth));
}

}  // namespace

void Box::add(glm::vec3 point) {
    if (std::isfinite(point.x + point.y + point.z)) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
}

float Lens::depth(glm::vec3 point) const {
    return glm::dot(glm::vec3{camera.pose[3]} - point, glm::vec3{camera.pose[2]});
}

float Lens::metres_per_pixel(float depth) const {
    return (camera.orthographic_height > 0
                ? camera.orthographic_height
                : 2 * depth * std::tan(glm::radians(camera.field_of_view) / 2)) /
           size.y;
}

ViewRay Lens::ray(glm::vec2 pixel) const {
    const glm::vec2 across = (pixel - (size / 2.0F)) * metres_per_pixel(1) * glm::vec2{1, -1};
    if (camera.orthographic_height > 0) {
        return {camera.pose * glm::vec4{across, 0, 1}, -camera.pose[2]};
    }
    return {camera.pose[3], glm::normalize(glm::mat3{camera.pose} * glm::vec3{across, -1})};
}

std::optional<glm::vec2> Lens::pixel(glm::vec3 point) const {
    const float ahead = depth(point);
    return ahead >= camera.near_plane ? std::optional{projected(*this, point, ahead)}
                                      : std::nullopt;
}

std::optional<std::array<glm::vec2, 2>> Lens::line(glm::vec3 from, glm::vec3 to) const {
    if (!(std::max(depth(from), depth(to)) >= camera.near_plane)) {
        return std::nullopt;
    }
    const auto end = [this](glm::vec3 point, glm::vec3 other) {
        const float behind = camera.near_plane - depth(point);
        return behind <= 0
                   ? projected(*this, point, depth(point))
                   : projected(*this,
                               glm::mix(point, other, behind / (depth(other) - depth(point))),
                               camera.near_plane);
    };
    return std::array{end(from, to), end(to, from)};
}

glm::mat3 OrbitCamera::axes() const {
    return glm::mat3_cast(glm::angleAxis(yaw_, glm::vec3{0, 1, 0}) *
                          glm::angleAxis(pitch_, glm::vec3{1, 0, 0}));
}

DrawCamera OrbitCamera::camera() const {
    glm::mat4 pose{axes()};
    if (is_flat) {
        // The eye stands well back, so that what is near the target is not cut off by zooming in.
        const float back = distance_ + 30;
        pose[3] = {target + (glm::vec3{pose[2]} * back), 1};
        return {.pose = pose,
                .far_plane = back * 20,
                .orthographic_height = 2 * distance_ * std::tan(glm::radians(field_of_view_) / 2)};
    }
    pose[3] = {target + (glm::vec3{pose[2]} * distance_), 1};
    return {.pose = pose,
            .field_of_view = field_of_view_,
            .near_plane = distance_ / 100,
            .far_plane = distance_ * 1000};
}

void OrbitCamera::look_from(float yaw, float pitch) {
    yaw_ = glm::radians(90 * yaw);
    pitch_ = glm::radians(90 * pitch);
    is_flat = true;
}

void OrbitCamera::orbit(glm::vec2 moved) {
    is_flat = false;
    yaw_ -= moved.x * radians_per_pixel;
    pitch_ = std::clamp(pitch_ - (moved.y * radians_per_pixel), -steepest, steepest);
}

void OrbitCamera::look_around(glm::vec2 moved) {
    const glm::vec3 eye = target + (axes()[2] * distance_);
    orbit(moved / 2.0F);
    target = eye - (axes()[2] * distance_);
}

void OrbitCamera::pan(glm::vec2 moved, float picture_height) {
    const Lens lens{camera(), glm::vec2{picture_height}};
    target += axes() * glm::vec3{-moved.x, moved.y, 0} * lens.metres_per_pixel(distance_);
}

void OrbitCamera::zoom(float notches) {
    distance_ = std::clamp(distance_ * std::pow(0.85F, notches), nearest, farthest);
}

void OrbitCamera::fly(glm::vec3 direction, float seconds) {
    target += axes() * direction * distance_ * seconds;
}

void OrbitCamera::frame(const Box& box, float aspect) {
    if (box.empty()) {
        return;
    }
    target = box.centre();
    field_of_view_ = DrawCamera{}.field_of_view;
    const float half_angle =
        std::atan(std::tan(glm::radians(field_of_view_) / 2) * std::min(aspect, 1.0F));
    const float radius = glm::distance(box.min, box.max) / 2;
    const float fitting = 1.2F * (radius > 0 ? radius : 2) / std::sin(half_angle);
    // A point has no size, so the camera does not back away from one.
    distance_ = std::clamp(radius > 0 ? fitting : std::min(fitting, distance_), nearest, farthest);
}

void OrbitCamera::adopt(const DrawCamera& other) {
    const glm::vec3 eye = other.pose[3];
    const glm::vec3 back = other.pose[2];
    pitch_ = std::clamp(-std::asin(std::clamp(back.y, -1.0F, 1.0F)), -steepest, steepest);
    yaw_ = std::abs(back.y) < 0.999F ? std::atan2(back.x, back.z)
                                     : std::atan2(-other.pose[0].z, other.pose[0].x);
    distance_ = back.y > 0.1F && eye.y > 0.1F ? eye.y / back.y : 5;
    field_of_view_ = other.field_of_view;
    is_flat = false;
    target = eye - (axes()[2] * distance_);
}

}  // namespace troupe::editor
