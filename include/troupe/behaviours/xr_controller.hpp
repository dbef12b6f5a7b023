#pragma once

#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

namespace troupe {

/// Follows a hand, in its rig's space, before any update and any of the hand's messages. Its
/// actor gets `XrButton`, `XrTouch`, `XrAxis`, `XrAction` and `XrTracking`. Untracked, it stays
/// put.
class XrController : public Behaviour {
public:
    Hand hand = Hand::right;
    HandPose pose = HandPose::grip;
    /// A controller that follows the grip draws the joints of a tracked hand, in its own colour.
    bool show_joints = true;

    static void describe(BehaviourType<XrController>& type);

    /// `Xr::hand_motion`, in the world's space. Moving the rig adds nothing to the velocities.
    [[nodiscard]] XrMotion world_motion() const;

    void start() override;
    void stop() override;

private:
    void vibrate(const Vibrate& vibration);

    ext::Drawable joints_;
    ext::Drawable latch_;
};

}  // namespace troupe
