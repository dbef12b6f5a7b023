#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Put this on a controller under an `XrRig`. In the input phase, each sideways flick of the stick
/// turns the rig about the head. Turning is suspended while a `Teleport` on the same actor is
/// aiming.
class TROUPE_API SnapTurn : public Behaviour {
public:
    float degrees = 45;

    static void describe(BehaviourType<SnapTurn>& type);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;
    /// The stick has been at rest since the last turn.
    bool ready_ = true;
};

}  // namespace troupe
