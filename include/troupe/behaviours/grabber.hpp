#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/xr/messages.hpp>

#include <optional>
#include <vector>

namespace troupe {

/// A hand that grabs the nearest `Grabbable` in reach, in any lane, when it squeezes. A hand that
/// has no squeeze uses its trigger or its pinch. Grabbing happens between the input phase and the
/// update phase.
///
/// The held object receives the hand's `XrButton`, `XrTouch`, `XrAxis` and `XrAction`. On release,
/// the object is told that every control that is still pressed, touched or pushed has returned to
/// rest.
class TROUPE_API Grabber : public Behaviour {
public:
    /// In metres, from the hand to the edge of an object's `radius`.
    float reach = 0.1F;

    static void describe(BehaviourType<Grabber>& type);

    /// Null while the hand is empty.
    [[nodiscard]] Actor held() const { return held_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;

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
};

}  // namespace troupe
