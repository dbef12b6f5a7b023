#pragma once

// Finds where the mouse, a hand's ray or a fingertip meets the interface.

#include "interaction.hpp"

#include <troupe/xr/controls.hpp>

namespace troupe::ui {

struct Aim {
    /// Null if it meets no tree.
    const Surface* surface = nullptr;
    glm::vec2 at{0};
    /// A fingertip that has gone through has a negative distance.
    float distance = 0;
    Actor pointer{};
    /// A ray meets the back of the tree, which stops it but has no controls.
    bool from_behind = false;
};

// A touch that holds a tree meets that tree's plane, and nothing else.

/// `cursor` runs from [0, 0] at the view's top left to [1, 1].
[[nodiscard]] Aim aim_mouse(const Interaction& ui, glm::vec2 cursor);
[[nodiscard]] Aim aim_ray(const Interaction& ui, const Touch& touch, Hand hand);
[[nodiscard]] Aim aim_finger(const Interaction& ui, const Touch& touch, Hand hand);

}  // namespace troupe::ui
