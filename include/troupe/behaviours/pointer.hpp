#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <optional>

namespace troupe {

struct InputButton;
struct RayHit;
struct XrButton;

/// To the target and then the pointer, when the ray comes onto the target and when it leaves.
struct Hovered {
    Actor target{};
    Actor pointer{};
    bool hovering = true;

    static void describe(MessageType<Hovered>& type);
};

/// To the target and then the pointer, when the button goes up on the target that it went down on.
struct Clicked {
    Actor target{};
    Actor pointer{};
    /// In the world's space.
    glm::vec3 point{0};

    static void describe(MessageType<Clicked>& type);
};

/// Points at the first visible thing that `Rays` finds along its actor's -Z.
///
/// With an `XrController` it is drawn as a rod and clicks with the trigger, and it rests while the
/// hand is untracked or holds something. With a `Camera` it is the mouse: it points through the
/// cursor and clicks with the left button. With neither it only hovers, as a gaze does.
class Pointer : public Behaviour {
public:
    /// In metres.
    float length = 10;

    static void describe(BehaviourType<Pointer>& type);

    /// Null while it points at nothing.
    [[nodiscard]] Actor target() const { return target_; }

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    void trigger(const XrButton& change);
    void mouse(const InputButton& change);
    void press(bool pressed, bool cancelled);
    std::optional<RayHit> aim();
    void hover(Actor target);
    void draw(const glm::mat4& world, glm::vec4 color, DrawList& list) const;

    [[nodiscard]] bool is_mouse() const;
    [[nodiscard]] bool rests() const;

    Actor target_;
    Actor pressed_on_;
    /// To the target. Empty with none.
    std::optional<float> distance_;
    Ticket listener_;
    ext::Drawable rod_;
};

}  // namespace troupe
