#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// On a controller under an `XrRig`. Each flick of the stick to one side turns the rig about the
/// head, in the input phase. It waits while a `Teleport` on the same actor aims.
class SnapTurn : public Behaviour {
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
