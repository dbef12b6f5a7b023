#pragma once

// The shapes of the move, turn and scale handles, and what dragging one does to a pose.

#include "lens.hpp"

#include <glm/gtc/quaternion.hpp>

#include <functional>
#include <vector>

namespace troupe::editor {

enum class Tool : std::uint8_t { move, turn, scale };

struct Handle {
    enum class Kind : std::uint8_t {
        axis,
        plane,   ///< The plane perpendicular to the axis.
        centre,  ///< Moves parallel to the screen, or scales uniformly.
    };
    Kind kind = Kind::centre;
    int axis = 0;

    bool operator==(const Handle&) const = default;
};

/// A handle projected to the picture: a polyline, or the corners of an area.
struct Stroke {
    Handle handle{};
    std::vector<glm::vec2> points{};
};

/// One tool's handles, at one place.
struct Handles {
    Tool tool = Tool::move;
    glm::vec3 origin{0};
    /// Each axis has unit length.
    glm::mat3 axes{1};
    /// The length of an axis in the picture.
    float pixels = 90;
    /// The actors turn and scale about `origin`, and not each about its own.
    bool is_pivot = false;

    /// Places the handles at an actor's world matrix. Scaling always uses the actor's own axes.
    [[nodiscard]] static Handles at(Tool tool, const glm::mat4& world, bool own_axes);

    /// Leaves out the handles that are seen end on, because they could not be dragged.
    [[nodiscard]] std::vector<Stroke> strokes(const Lens& lens) const;
    [[nodiscard]] std::optional<Handle> handle_at(const Lens& lens, glm::vec2 pixel) const;
};

struct LocalPose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    bool operator==(const LocalPose&) const = default;
};

/// Returns the position to which a point in the world snaps. An empty function disables snapping.
using Snap = std::function<glm::vec3(glm::vec3)>;

struct SnapSteps {
    float degrees = 15;
    float scale = 0.1F;
};

class HandleDrag {
public:
    HandleDrag(const Handles& handles, Handle handle, const Lens& lens, glm::vec2 pixel);

    /// With a `snap`, turns and scaling go by the steps.
    void drag_to(glm::vec2 pixel, const Snap& snap, SnapSteps steps = {});
    /// Applies the drag to a local pose whose parent has that world matrix. The result is rounded
    /// to numbers that are easy to read.
    [[nodiscard]] LocalPose applied(LocalPose pose, const glm::mat4& parent) const;

    [[nodiscard]] Handle handle() const { return handle_; }

private:
    [[nodiscard]] glm::vec3 normal() const;
    [[nodiscard]] std::optional<glm::vec3> point_at(glm::vec2 pixel) const;
    [[nodiscard]] glm::vec3 constrained(glm::vec3 shift) const;
    /// How far a point moves as it turns or scales about the pivot.
    [[nodiscard]] glm::vec3 swing_of(glm::vec3 point) const;
    void turn_to(glm::vec2 pixel);

    Handles handles_;
    Handle handle_;
    Lens lens_;
    glm::vec2 first_pixel_;
    std::optional<glm::vec3> first_point_;
    bool snapped_ = false;
    glm::vec3 shift_{0};
    float angle_ = 0;
    float factor_ = 1;
};

/// Pitch, yaw and roll, to a hundredth of a degree.
[[nodiscard]] glm::vec3 tidy_degrees(glm::quat rotation);

}  // namespace troupe::editor
