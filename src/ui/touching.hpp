#pragma once

#include "aiming.hpp"

namespace troupe::ui {

/// Hovers, presses, drags and scrolls with one touch.
class Touching {
public:
    Touching(const Interaction& ui, Touch& touch) : ui_{ui}, touch_{touch} {}

    /// A touch that has lost the tree which it held lets go, and clicks nothing.
    void move(const Aim& aim);
    /// Returns whether the touch is on a tree.
    bool press();
    void release(bool cancelled);
    /// Returns whether the touch is on a tree.
    bool turn_wheel(glm::vec2 notches);
    /// Moves a fingertip, which presses as it reaches the tree and lets go as it leaves.
    void poke(const Aim& aim);
    /// Call it once in each step. A key of the keyboard repeats while it is held.
    void repeat();
    /// Call it once in each step, for a ray. A stick that is pushed over a scroll moves it.
    void follow_stick(glm::vec2 stick);

private:
    [[nodiscard]] const Surface* surface() const {
        return ui_.surfaces.find(touch_.surface).surface;
    }
    void hover(Actor control, Actor pointer);
    void drag(const Surface& surface);
    void act(const Surface& surface, Control::Press stage) const;

    const Interaction& ui_;
    Touch& touch_;
};

/// A fingertip this near a tree, in metres, highlights what it is over and stops its hand's ray.
inline constexpr float finger_reach = 0.06F;

}  // namespace troupe::ui
