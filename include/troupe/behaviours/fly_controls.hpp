#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Flies an actor along its own axes by the actions `forward` (-Z), `back`, `left`, `right`, `up`
/// and `down`. `turn_left` and `turn_right` turn it about its parent's Y; `look_up` and `look_down`
/// tilt it, to just short of the vertical.
class TROUPE_API FlyControls : public Behaviour {
public:
    /// In metres per second. Diagonal movement is no faster.
    float speed = 4;
    float degrees_per_second = 120;

    static void describe(BehaviourType<FlyControls>& type);

    void start() override;
    void update(float dt) override;
};

}  // namespace troupe
