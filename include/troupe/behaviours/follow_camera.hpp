#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// A camera that looks at another actor from a distance, and orbits that actor by the actions
/// `turn_left`, `turn_right`, `look_up` and `look_down`. The camera moves closer when a shape is in
/// the way, so it is never inside or behind a shape.
class TROUPE_API FollowCamera : public Behaviour {
public:
    Actor target;
    /// The distance from the point that the camera looks at, in metres.
    float distance = 4;
    /// The offset of that point from the target, along the world's axes.
    glm::vec3 offset{0, 1.5F, 0};
    /// In degrees. At 0 the camera looks along -Z. Positive yaw turns it left, and positive pitch
    /// tilts it up.
    float yaw = 0;
    float pitch = -15;
    /// The orbit speed at an action's full value.
    float degrees_per_second = 120;
    /// The gap that the camera keeps from shapes, in metres.
    float radius = 0.2F;

    static void describe(BehaviourType<FollowCamera>& type);

    void update(float dt) override;

private:
    [[nodiscard]] float room_along(glm::vec3 from, glm::vec3 way, float length, float gap) const;

    /// The camera's distance, if a shape has pushed it closer.
    std::optional<float> held_in_;
};

}  // namespace troupe
