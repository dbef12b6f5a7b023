#pragma once

#include <troupe/core/describe.hpp>

#include <vector>

namespace troupe {

struct Clicked;

/// To the button and then to `by`, which is a hand or a pointer.
struct ButtonPressed {
    Actor button{};
    Actor by{};

    static void describe(MessageType<ButtonPressed>& type);
};

/// Each `ButtonPressed` has one, to the same actors.
struct ButtonReleased {
    Actor button{};
    Actor by{};

    static void describe(MessageType<ButtonReleased>& type);
};

/// The top (+Y) of its `RayTarget` is a button. An `XrController` presses it by coming from in
/// front and pushing it through its whole travel, and releases it by coming half way back. A bare
/// hand pushes with its index finger. A `Pointer`'s click presses it for a moment.
class PushButton : public Behaviour {
public:
    /// In metres, whatever its scale.
    float travel = 0.01F;
    /// A child that sinks as it is pushed.
    Actor cap{};

    static void describe(BehaviourType<PushButton>& type);

    [[nodiscard]] bool pressed() const { return pressed_; }

    void update(float dt) override;

private:
    void require_own_cap() const;
    void check(Findings& /*findings*/) const { require_own_cap(); }
    struct Push {
        Actor hand{};
        float depth = 0;
    };

    void click(const Clicked& click);
    Push feel();
    void set_pressed(bool pressed, Actor by);
    void sink(float depth);

    bool pressed_ = false;
    Actor by_;
    float depth_ = 0;
    /// The seconds for which a click still holds it down.
    float clicked_ = 0;
    /// The hands that are in front of it, or that came into it from there.
    std::vector<Actor> facing_;
    /// The cap's position before it sank.
    glm::vec3 cap_rest_{0};
};

}  // namespace troupe
