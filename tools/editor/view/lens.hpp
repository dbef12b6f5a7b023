#pragma once

#include <troupe/visuals/draw_list.hpp>

#include <array>
#include <limits>
#include <optional>

namespace troupe::editor {

struct ViewRay {
    glm::vec3 origin{0};
    /// Of unit length.
    glm::vec3 direction{0, 0, -1};
};

struct Box {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point);
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 centre() const { return (min + max) / 2.0F; }
};

/// Converts between world space and the pixels of a camera's picture, counted from the top left.
struct Lens {
    DrawCamera camera{};
    glm::vec2 size{1};

    [[nodiscard]] ViewRay ray(glm::vec2 pixel) const;
    /// Empty for a point behind the near plane.
    [[nodiscard]] std::optional<glm::vec2> pixel(glm::vec3 point) const;
    /// Clips a line to the near plane, and returns the pixels of its ends.
    [[nodiscard]] std::optional<std::array<glm::vec2, 2>> line(glm::vec3 from, glm::vec3 to) const;
    /// The point's distance along the view direction.
    [[nodiscard]] float depth(glm::vec3 point) const;
    [[nodiscard]] float metres_per_pixel(float depth) const;
};

/// The editor's own camera. It looks at `target`, and never rolls.
class OrbitCamera {
public:
    glm::vec3 target{0};
    /// There is no perspective. Orbiting brings it back.
    bool is_flat = false;

    [[nodiscard]] DrawCamera camera() const;

    /// These take the mouse's movement in pixels.
    void orbit(glm::vec2 moved);
    void look_around(glm::vec2 moved);
    void pan(glm::vec2 moved, float picture_height);
    void zoom(float notches);
    /// `direction` is in the camera's own axes. The speed grows with the distance to the target.
    void fly(glm::vec3 direction, float seconds);

    /// Looks along an axis of the world, with no perspective. The angles are in quarter turns.
    void look_from(float yaw, float pitch);
    /// Keeps the view direction, and moves the camera so that the box fills the picture.
    void frame(const Box& box, float aspect);
    /// Moves to another camera's pose. If that camera looks at the ground, the target is put there.
    void adopt(const DrawCamera& other);

private:
    [[nodiscard]] glm::mat3 axes() const;

    float yaw_ = 0.6F;
    float pitch_ = -0.5F;
    float distance_ = 10;
    float field_of_view_ = 50;
};

}  // namespace troupe::editor
