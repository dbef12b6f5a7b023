#pragma once

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe {

/// The subsystem `@desk`, which drives the simulator with the mouse and the keyboard. It changes
/// nothing until one of them is used, so `Simulate…` messages from elsewhere stay in effect.
class Desk final : public Subsystem {
public:
    /// The vertical field of view, in degrees, of a window that shows what the head sees.
    static constexpr float field_of_view = 70;

    bool show_keys = true;

    static void describe(SubsystemType<Desk>& type);

    void start() override;
    void phase(Phase phase, float dt) override;
    void frame(const Frame& frame) override;

private:
    void press(const InputButton& change);
    void move_pointer(const InputPointer& move);
    void turn_wheel(const InputScroll& turn);
    void change_focus(const InputFocus& change);

    void command(Button key);
    void place_hand();
    /// The hands move with the head.
    void move_head(glm::vec3 position, glm::quat rotation);
    void walk(float dt);
    void smooth_velocity(float dt);

    [[nodiscard]] Xr& xr() const;
    [[nodiscard]] bool simulating() const;
    [[nodiscard]] bool held(Button button) const;
    [[nodiscard]] float between(Button less, Button more) const;

    Hand hand_ = Hand::right;
    glm::vec2 cursor_{0.5F};
    float reach_ = 0.55F;
    /// Each hand's rotation, relative to pointing along the cursor's ray.
    glm::quat left_twist_{1, 0, 0, 0};
    glm::quat right_twist_{1, 0, 0, 0};
    /// Mouse movement arrives in bursts, so the hand's velocity is smoothed to give a throw some
    /// speed.
    glm::vec3 velocity_{0};
    glm::vec3 moved_{0};
};

}  // namespace troupe
