#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// A camera that looks at another actor from some way off, and orbits it by the actions
/// `turn_left`, `turn_right`, `look_up` and `look_down`. It comes nearer where a shape is in the
/// way, so it is never inside one or behind one.
class FollowCamera : public Behaviour {
public:
    Actor target;
    /// In metres, from what it looks at.
    float distance = 4;
    /// Of what it looks at, from the target, along the world's axes.
    glm::vec3 offset{0, 1.5F, 0};
    /// In degrees. At 0 it looks along -Z; more yaw turns it left, and more pitch tilts it up.
    float yaw = 0;
    float pitch = -15;
    /// How fast it orbits, at an action's full value.
    float degrees_per_second = 120;
    /// The gap that it keeps from shapes, in metres.
    float radius = 0.2F;

    static void describe(BehaviourType<FollowCamera>& type);

    void update(float dt) override;

private:
    [[nodiscard]] float room_along(glm::vec3 from, glm::vec3 way, float length, float gap) const;

    /// How far away it is, if a shape has brought it nearer.
    std::optional<float> held_in_;
};

}  // namespace troupe
