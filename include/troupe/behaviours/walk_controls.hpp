#pragma once

#include <troupe/core/describe.hpp>

#include <optional>

namespace troupe {

/// Walks an actor horizontally in its parent's space, by the actions `forward`, `back`, `left`,
/// `right`, `turn_left` and `turn_right`. Forward is the actor's -Z.
class TROUPE_API WalkControls : public Behaviour {
public:
    /// In metres per second. Diagonal movement is no faster.
    float speed = 4;
    float degrees_per_second = 120;
    /// The actor stays within this many metres of its parent's origin, measured horizontally.
    std::optional<float> range;

    static void describe(BehaviourType<WalkControls>& type);

    void start() override;
    void update(float dt) override;
};

}  // namespace troupe
