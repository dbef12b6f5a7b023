#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// On a controller under an `XrRig`. The stick slides the rig along its own floor, in the input
/// phase, and forward is the way the head faces. Nothing stops it.
class SmoothMove : public Behaviour {
public:
    /// In metres per second, with the stick all the way over.
    float speed = 2;
    /// The share of the stick's travel that counts as rest.
    float dead_zone = 0.2F;

    static void describe(BehaviourType<SmoothMove>& type);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;
};

}  // namespace troupe
