#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Turns an actor steadily about one of its own axes, anticlockwise as seen from the axis's tip.
class TROUPE_API Spin : public Behaviour {
public:
    /// May have any length. If it is zero, the actor stands still.
    glm::vec3 axis{0, 1, 0};
    float degrees_per_second = 90;

    static void describe(BehaviourType<Spin>& type);

    void update(float dt) override;
};

}  // namespace troupe
