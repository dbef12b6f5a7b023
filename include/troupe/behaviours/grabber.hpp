#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

#include <optional>
#include <vector>

namespace troupe {

namespace interaction {
class Carrying;
}

/// A hand that grabs the nearest `Grabbable` in reach, in any lane, when it squeezes. A controller
/// that has no squeeze uses its trigger, and a bare hand may pinch. Grabbing happens between the
/// input phase and the update phase. An empty hand outlines what it would grab.
///
/// The held object receives the hand's `XrButton`, `XrTouch`, `XrAxis` and `XrAction`. On release,
/// the object is told that every control that is still pressed, touched or pushed has returned to
/// rest.
class TROUPE_API Grabber : public Behaviour {
public:
    /// In metres, from the hand to the edge of an object's `radius`.
    float reach = 0.1F;
    /// With nothing in reach, the hand fetches what it aims at from up to this many metres.
    float range = 0;
    /// The force with which it moves a dynamic body, in newtons.
    float strength = 500;
    /// The hand lets go if it stays more than this many metres from the point that it holds.
    float break_distance = 0.5F;

    static void describe(BehaviourType<Grabber>& type);

    /// Null while the hand is empty.
    [[nodiscard]] Actor held() const { return held_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;
    friend interaction::Carrying;

    enum class Wish : std::uint8_t { none, take, let_go, cancel };

    void press(const XrButton& change);
    void touch(const XrTouch& change);
    void push(const XrAxis& change);
    void act(const XrAction& change);
    void empty();

    Actor held_;
    /// The hand that was reported to `held_`.
    std::optional<Hand> holding_;
    /// The button that keeps the hand closed.
    std::optional<ControllerButton> grip_;
    Wish wish_ = Wish::none;
    /// The controls that were last reported to `held_` as active.
    std::vector<ControllerButton> pressed_;
    std::vector<ControllerButton> touched_;
    std::vector<ControllerAxis> pushed_;
    /// The hand holds one of the object's `points`.
    bool at_point_ = false;
    /// How far a fetched object has yet to come, along the hand's axes.
    glm::vec3 approach_{0};
    /// For how many seconds the hand has been beyond `break_distance`.
    float strained_ = 0;
    /// While the hand holds something, the rig's pose in the last phase, and the last whole step.
    /// With a mechanism in the hand, the pose is in the space of that actor's parent.
    std::optional<glm::vec3> rig_position_;
    glm::quat rig_rotation_{1, 0, 0, 0};
    std::uint64_t followed_in_ = 0;
    ext::Drawable outline_;
};

}  // namespace troupe
