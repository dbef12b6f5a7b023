#pragma once

#include <troupe/core/describe.hpp>

#include <vector>

namespace troupe {

struct Clicked;

/// Sent to the button and then to `by`, which is a hand or a pointer.
struct TROUPE_API ButtonPressed {
    Actor button{};
    Actor by{};

    static void describe(MessageType<ButtonPressed>& type);
};

/// Follows each `ButtonPressed`, and goes to the same actors.
struct TROUPE_API ButtonReleased {
    Actor button{};
    Actor by{};

    static void describe(MessageType<ButtonReleased>& type);
};

/// Makes the top (+Y) of the actor's `RayTarget` a button. An `XrController` presses the button by
/// approaching from the front and pushing through the whole travel, and releases it by coming half
/// way back. A bare hand pushes with its index finger. A `Pointer`'s click presses the button
/// briefly.
class TROUPE_API PushButton : public Behaviour {
public:
    /// In metres, regardless of the actor's scale.
    float travel = 0.01F;
    /// A child that sinks as the button is pushed.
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
    /// The remaining seconds for which a click holds the button down.
    float clicked_ = 0;
    /// The hands that are in front of the button, or that entered it from the front.
    std::vector<Actor> facing_;
    /// The cap's position before it sank.
    glm::vec3 cap_rest_{0};
};

}  // namespace troupe
