#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/xr/messages.hpp>

#include <optional>
#include <vector>

namespace troupe {

/// A hand that takes the nearest `Grabbable` in reach, of any lane, when it squeezes. One that has
/// no squeeze uses its trigger or its pinch. That happens between the input phase and the update
/// phase.
///
/// What it holds gets its `XrButton`, `XrTouch`, `XrAxis` and `XrAction`. Whatever is still
/// pressed, touched or pushed when it lets go is put back to rest for the object.
class Grabber : public Behaviour {
public:
    /// In metres, from the hand to the edge of an object's `radius`.
    float reach = 0.1F;

    static void describe(BehaviourType<Grabber>& type);

    /// Null while it is empty.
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
    /// The hand that `held_` was told of.
    std::optional<Hand> holding_;
    /// The button that keeps it closed.
    std::optional<ControllerButton> grip_;
    Wish wish_ = Wish::none;
    /// What `held_` has been told is not at rest.
    std::vector<ControllerButton> pressed_;
    std::vector<ControllerButton> touched_;
    std::vector<ControllerAxis> pushed_;
};

}  // namespace troupe
