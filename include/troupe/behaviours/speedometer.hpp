#pragma once

//     "behaviours": ["Character", "Speedometer"],
//     "bindings": [{ "property": "Animator.parameters.speed", "from": ".:Speedometer.speed" }]

#include <troupe/core/describe.hpp>

#include <glm/vec3.hpp>

namespace troupe {

/// Measures how fast its actor moved in the last step, whatever moved it. The motion of the ground
/// under a `Character` is left out, and so is a teleport. All speeds are in metres per second.
class TROUPE_API Speedometer : public Behaviour {
public:
    static void describe(BehaviourType<Speedometer>& type);

    /// The horizontal speed.
    [[nodiscard]] float speed() const { return speed_; }
    /// The speeds along the actor's -Z and +X, and along the world's +Y.
    [[nodiscard]] float forward() const { return forward_; }
    [[nodiscard]] float right() const { return right_; }
    [[nodiscard]] float up() const { return up_; }

    void start() override;
    void update(float dt) override;

private:
    float speed_ = 0;
    float forward_ = 0;
    float right_ = 0;
    float up_ = 0;
    glm::vec3 last_{0};
};

}  // namespace troupe
