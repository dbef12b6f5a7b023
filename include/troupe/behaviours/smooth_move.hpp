#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Put this on a controller under an `XrRig`. In the input phase, the stick slides the rig along
/// the rig's own floor, and forward is the way the head faces. Obstacles do not stop the movement.
class TROUPE_API SmoothMove : public Behaviour {
public:
    /// In metres per second, with the stick all the way over.
    float speed = 2;
    /// The fraction of the stick's travel that counts as being at rest.
    float dead_zone = 0.2F;
    /// How far the view narrows at full speed, from 0 to 1. That lessens motion sickness.
    float vignette = 0.6F;

    static void describe(BehaviourType<SmoothMove>& type);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;
};

}  // namespace troupe
