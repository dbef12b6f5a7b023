#pragma once

#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

namespace troupe {

/// Makes its actor follow a hand, in the rig's space. The actor moves before any update and before
/// any of the hand's messages. It receives `XrButton`, `XrTouch`, `XrAxis`, `XrAction` and
/// `XrTracking`. While the hand is untracked, the actor stays where it is.
class TROUPE_API XrController : public Behaviour {
public:
    Hand hand = Hand::right;
    HandPose pose = HandPose::grip;
    /// A controller that follows the grip draws the joints of a tracked hand, in its own colour.
    bool show_joints = true;
    /// Draws a plain controller, unless a mesh is on or below an actor that follows this hand.
    bool show_model = true;

    static void describe(BehaviourType<XrController>& type);

    /// `Xr::hand_motion` in world space. The velocities do not include the rig's movement.
    [[nodiscard]] XrMotion world_motion() const;
    /// The tip of the hand's index finger in world space. Empty while the fingers are untracked.
    [[nodiscard]] std::optional<glm::vec3> fingertip() const;

    void start() override;
    void stop() override;

private:
    void vibrate(const Vibrate& vibration);

    [[nodiscard]] bool shows_model() const;
    void draw(const glm::mat4& drawn, DrawList& list) const;

    ext::Drawable look_;
    ext::Drawable latch_;
};

}  // namespace troupe
