#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// The follower has come within `distance` of its target. This is sent again each time the follower
/// catches up.
struct TROUPE_API Arrived {
    Actor target{};

    static void describe(MessageType<Arrived>& type);
};

/// The follower's target has died, and the follower has cleared it.
struct TROUPE_API TargetLost {
    static void describe(MessageType<TargetLost>& type);
};

/// Moves straight toward another actor, and turns its own -Z to face that actor. With a speed of 0
/// it only aims. On a `Character` it moves, turns and measures horizontally, so that the character
/// stays upright and walks.
class TROUPE_API Follow : public Behaviour {
public:
    Actor target;
    /// An offset from the target's position, along the world's axes.
    glm::vec3 offset{0};
    float speed = 1;
    /// The follower stops this far away.
    float distance = 0;
    bool face = true;

    static void describe(BehaviourType<Follow>& type);

    void update(float dt) override;

private:
    bool arrived_ = false;
};

}  // namespace troupe
