#pragma once

#include <troupe/core/describe.hpp>

#include <optional>

namespace troupe {

/// Walks an actor on the level of its parent's space, by the actions `forward`, `back`, `left`,
/// `right`, `turn_left` and `turn_right`. Forward is where it faces, along its -Z.
class WalkControls : public Behaviour {
public:
    /// In metres per second, on a diagonal too.
    float speed = 4;
    float degrees_per_second = 120;
    /// It stays within this many metres of its parent's origin, measured on the level.
    std::optional<float> range;

    static void describe(BehaviourType<WalkControls>& type);

    void start() override;
    void update(float dt) override;
};

}  // namespace troupe
