#include "handles.hpp"

#include "figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::editor {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// The cosine of the angle to the view below which a plane counts as seen edge on.
constexpr float edge_on = 0.2F;

float distance_to_line(const std::vector<glm::vec2>& points, glm::vec2 pixel) {
    float nearest = std::numeric_limits<float>::infinity();
    for (std::size_t end = 1; end < points.size(); ++end) {
        const glm::vec2 from = points[end - 1];
        const glm::vec2 along = points[end] - from;
        const float share = glm::dot(pixel - from, along) / std::max(glm::dot(along, along), 1e-6F);
        nearest =
            std::min(nearest, glm::distance(pixel, from + (along * std::clamp(share, 0.0F, 1.0F))));
    }
    return nearest;
}

bool encloses(const std::vector<glm::vec2>& corners, glm::vec2 pixel) {
    std::size_t on_the_left = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const glm::vec2 side = corners[(index + 1) % corners.size()] - corners[index];
        const glm::vec2 offset = pixel - corners[index];
        on_the_left += side.x * offset.y > side.y * offset.x ? 1 : 0;
    }
    return on_the_left == 0 || on_the_left == corners.size();
}

/// Returns the half of a ring that faces the eye, or the whole ring if it is seen along its axis.
std::vector<glm::vec3> ring(glm::vec3 u, glm::vec3 v, glm::vec3 view) {
    constexpr int pieces = 48;
    const glm::vec2 nearest{-glm::dot(u, view), -glm::dot(v, view)};
    const float span = glm::length(nearest) < 0.4F ? 2 * pi : 1.1F * pi;
    std::vector<glm::vec3> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const float angle = std::atan2(nearest.y, nearest.x) +
                            (span * ((static_cast<float>(piece) / pieces) - 0.5F));
        points.push_back((u * std::cos(angle)) + (v * std::sin(angle)));
    }
    return points;
}

}  // namespace

Handles Handles::at(Tool tool, const glm::mat4& world, bool own_axes) {
    Handles handles{.tool = tool, .origin = world[3]};
    for (int axis = 0; axis < 3 && (own_axes || tool == Tool::scale); ++axis) {
        if (const float length = glm::length(glm::vec3{world[axis]}); std::isnormal(length)) {
            handles.axes[axis] = glm::vec3{world[axis]} / length;
        }
    }
    return handles;
}

std::vector<Stroke> Handles::strokes(const Lens& lens) const {
    const std::optional<glm::vec2> centre = lens.pixel(origin);
    if (!centre) {
        return {};
    }
    const float length = pixels * lens.metres_per_pixel(lens.depth(origin));
    const glm::vec3 view = lens.ray(*centre).direction;
    std::vector<Stroke> all;
    const auto add = [&](Handle handle, const std::vector<glm::vec3>& offsets) {
        all.push_back({.handle = handle});
        for (const glm::vec3 offset : offsets) {
            all.back().points.push_back(lens.pixel(origin + (offset * length)).value_or(*centre));
        }
    };
    if (tool != Tool::turn) {
        const float half = pixels / 14;
        all.push_back({.points = {*centre - half, *centre + glm::vec2{half, -half}, *centre + half,
                                  *centre + glm::vec2{-half, half}}});
    }
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 u = axes[(axis + 1) % 3];
        const glm::vec3 v = axes[(axis + 2) % 3];
        if (tool == Tool::turn) {
            const glm::vec3 across = glm::normalize(glm::cross(axes[axis], u));
            add({Handle::Kind::axis, axis}, ring(glm::cross(across, axes[axis]), across, view));
            continue;
        }
        if (std::abs(glm::dot(axes[axis], view)) < 0.98F) {
            add({Handle::Kind::axis, axis}, {axes[axis] * 0.18F, axes[axis]});
        }
        if (tool == Tool::move && std::abs(glm::dot(glm::cross(u, v), view)) > edge_on) {
            add({Handle::Kind::plane, axis}, {(u + v) * 0.28F, (u * 0.5F) + (v * 0.28F),
                                              (u + v) * 0.5F, (u * 0.28F) + (v * 0.5F)});
        }
    }
    return all;
}

std::optional<Handle> Handles::handle_at(const Lens& lens, glm::vec2 pixel) const {
    float nearest = pixels / 10;
    std::optional<Handle> found;
    for (const Stroke& stroke : strokes(lens)) {
        if (stroke.handle.kind != Handle::Kind::axis) {
            if (encloses(stroke.points, pixel)) {
                return stroke.handle;
            }
        } else if (const float distance = distance_to_line(stroke.points, pixel);
                   distance < nearest) {
            nearest = distance;
            found = stroke.handle;
        }
    }
    return found;
}

HandleDrag::HandleDrag(const Handles& handles, Handle handle, const Lens& lens, glm::vec2 pixel)
    : handles_{handles},
      handle_{handle},
      lens_{lens},
      first_pixel_{pixel},
      first_point_{point_at(pixel)} {}

/// Returns the normal of the plane onto which the mouse is projected.
glm::vec3 HandleDrag::normal() const {
    const glm::vec3 axis = handles_.axes[handle_.axis];
    if (handles_.tool == Tool::turn) {
        return axis;
    }
    if (handle_.kind == Handle::Kind::centre) {
        return lens_.camera.pose[2];
    }
    if (handle_.kind == Handle::Kind::plane) {
        return glm::normalize(glm::cross(handles_.axes[(handle_.axis + 1) % 3],
                                         handles_.axes[(handle_.axis + 2) % 3]));
    }
    const glm::vec3 view = lens_.ray(first_pixel_).direction;
    return glm::normalize(view - (axis * glm::dot(view, axis)));
}

std::optional<glm::vec3> HandleDrag::point_at(glm::vec2 pixel) const {
    const ViewRay ray = lens_.ray(pixel);
    const float slope = glm::dot(ray.direction, normal());
    const float distance = glm::dot(handles_.origin - ray.origin, normal()) / slope;
    if (std::abs(slope) > 1e-3F && distance > 0) {
        return ray.origin + (ray.direction * distance) - handles_.origin;
    }
    return std::nullopt;
}

glm::vec3 HandleDrag::constrained(glm::vec3 shift) const {
    const glm::vec3 axis = handles_.axes[handle_.axis];
    if (handle_.kind == Handle::Kind::axis) {
        return axis * glm::dot(shift, axis);
    }
    return handle_.kind == Handle::Kind::plane ? shift - (normal() * glm::dot(shift, normal()))
                                               : shift;
}

void HandleDrag::turn_to(glm::vec2 pixel) {
    const glm::vec3 view = lens_.ray(first_pixel_).direction;
    if (!first_point_ || std::abs(glm::dot(view, normal())) < edge_on) {
        const glm::vec3 rolling = glm::cross(view, normal());
        const glm::vec2 way{glm::dot(rolling, glm::vec3{lens_.camera.pose[0]}),
                            -glm::dot(rolling, glm::vec3{lens_.camera.pose[1]})};
        angle_ = glm::dot(pixel - first_pixel_, way) / handles_.pixels;
    } else if (const std::optional<glm::vec3> point = point_at(pixel)) {
        angle_ = std::atan2(glm::dot(glm::cross(*first_point_, *point), normal()),
                            glm::dot(*first_point_, *point));
    }
}

void HandleDrag::drag_to(glm::vec2 pixel, const Snap& snap, SnapSteps steps) {
    snapped_ = static_cast<bool>(snap);
    const std::optional<glm::vec3> point = point_at(pixel);
    if (handles_.tool == Tool::turn) {
        turn_to(pixel);
        const float step = glm::radians(steps.degrees);
        angle_ = snap ? std::round(angle_ / step) * step : angle_;
    } else if (handles_.tool == Tool::move && point && first_point_) {
        shift_ = constrained(*point - *first_point_);
        shift_ = snap ? constrained(snap(handles_.origin + shift_) - handles_.origin) : shift_;
    } else if (handles_.tool == Tool::scale && point && first_point_) {
        const glm::vec3 axis = handles_.axes[handle_.axis];
        const glm::vec2 moved = (pixel - first_pixel_) / handles_.pixels;
        const float factor = handle_.kind == Handle::Kind::centre
                                 ? std::exp2(moved.x - moved.y)
                                 : glm::dot(*point, axis) / glm::dot(*first_point_, axis);
        if (std::isfinite(factor)) {
            factor_ = snap ? std::max(std::round(factor / steps.scale), 1.0F) * steps.scale
                           : std::max(factor, 0.01F);
        }
    }
}

glm::vec3 HandleDrag::swing_of(glm::vec3 point) const {
    const glm::vec3 arm = point - handles_.origin;
    const glm::vec3 axis = handles_.axes[handle_.axis];
    const glm::vec3 scaled =
        handle_.kind == Handle::Kind::centre ? arm : axis * glm::dot(arm, axis);
    return (glm::angleAxis(angle_, axis) * arm) - arm + (scaled * (factor_ - 1));
}

LocalPose HandleDrag::applied(LocalPose pose, const glm::mat4& parent) const {
    const glm::dmat3 basis{glm::mat3{parent}};
    const double volume = glm::determinant(basis);
    const glm::dmat3 to_local = std::isnormal(volume) ? glm::inverse(basis) : glm::dmat3{0};
    const glm::vec3 swing =
        handles_.is_pivot ? swing_of(parent * glm::vec4{pose.position, 1}) : glm::vec3{0};
    const glm::vec3 shift{to_local * glm::dvec3{shift_ + swing}};
    // A mouse drag is only accurate to a pixel, so finer digits are rounded away.
    const float pixel = lens_.metres_per_pixel(lens_.depth(handles_.origin));
    const float precision = snapped_ || swing != glm::vec3{0} ? std::min(pixel, 1e-4F) : pixel;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(shift[axis]) > 1e-5F * glm::length(shift)) {
            const auto stretch = static_cast<float>(glm::length(basis[axis]));
            pose.position[axis] = rounded(pose.position[axis] + shift[axis], precision / stretch);
        }
        if (factor_ != 1 && pose.scale[axis] != 0 &&
            (handle_.kind == Handle::Kind::centre || handle_.axis == axis)) {
            const float scaled = pose.scale[axis] * factor_;
            pose.scale[axis] = rounded(scaled, std::abs(scaled) / 200);
        }
    }
    if (angle_ != 0 && std::isnormal(volume)) {
        const glm::vec3 axis{glm::normalize(to_local * glm::dvec3{handles_.axes[handle_.axis]})};
        // Under a mirrored parent, the rotation goes the other way.
        pose.rotation = glm::angleAxis(volume < 0 ? -angle_ : angle_, axis) * pose.rotation;
    }
    return pose;
}

glm::vec3 tidy_degrees(glm::quat rotation) {
    const glm::vec3 degrees = degrees_of(rotation);
    return {rounded(degrees.x, 0.01F), rounded(degrees.y, 0.01F), rounded(degrees.z, 0.01F)};
}

}  // namespace troupe::editor
