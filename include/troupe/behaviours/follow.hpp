#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// The follower has come within `distance` of its target. It is sent again each time it catches up.
struct Arrived {
    Actor target{};

    static void describe(MessageType<Arrived>& type);
};

/// The follower's target has died, and it has let go.
struct TargetLost {
    static void describe(MessageType<TargetLost>& type);
};

/// Goes straight toward another actor, and turns its -Z to it. With a speed of 0 it only aims.
/// On a `Character` it goes, turns and measures on the level, so that stays upright and walks.
class Follow : public Behaviour {
public:
    Actor target;
    /// From the target's position, along the world's axes.
    glm::vec3 offset{0};
    float speed = 1;
    /// It stops this far away.
    float distance = 0;
    bool face = true;

    static void describe(BehaviourType<Follow>& type);

    void update(float dt) override;

private:
    bool arrived_ = false;
};

}  // namespace troupe
