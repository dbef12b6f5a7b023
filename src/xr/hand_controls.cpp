#include "hand_controls.hpp"

#include <algorithm>

namespace troupe::xr {
namespace {

// The hysteresis stops a trembling finger from causing repeated presses.
constexpr float press_threshold = 0.6F;
constexpr float release_threshold = 0.4F;

constexpr std::array all_buttons{ControllerButton::primary, ControllerButton::secondary,
                                 ControllerButton::menu,    ControllerButton::thumbstick,
                                 ControllerButton::trigger, ControllerButton::squeeze};
constexpr int axis_count = 4;

// Where each kind of control starts among the bits of `toggled_`.
constexpr unsigned first_touch = 8;
constexpr unsigned first_axis = 16;

bool has(const std::vector<ControllerButton>& buttons, ControllerButton button) {
    return std::ranges::find(buttons, button) != buttons.end();
}

/// Adds or removes the button. Returns whether the list changed.
bool put(std::vector<ControllerButton>& buttons, ControllerButton button, bool present) {
    if (has(buttons, button) == present) {
        return false;
    }
    if (present) {
        buttons.push_back(button);
    } else {
        std::erase(buttons, button);
    }
    return true;
}

float pinch_of(const std::vector<HandJointPose>& joints) {
    const float gap =
        glm::distance(joints[static_cast<std::size_t>(HandJoint::thumb_tip)].position,
                      joints[static_cast<std::size_t>(HandJoint::index_tip)].position);
    const float closed = (pinch_open - gap) / (pinch_open - pinch_closed);
    // Quantise, so that rounding errors do not make an open or closed hand jitter as it moves.
    return std::clamp(std::round(closed * 100) / 100, 0.0F, 1.0F) + 0.0F;
}

bool is_down(ControllerButton button, const HandSample& raw, bool was_down) {
    const float threshold = was_down ? release_threshold : press_threshold;
    switch (button) {
    case ControllerButton::trigger:
        return raw.trigger >= threshold;
    case ControllerButton::squeeze:
        return raw.squeeze >= threshold;
    default:
        return has(raw.pressed, button);
    }
}

}  // namespace

void HandControls::describe(StructType<HandControls>& type) {
    type.name("XrHandControls")
        .field("pressed", &HandControls::pressed_)
        .field("touched", &HandControls::touched_)
        .field("cancelled", &HandControls::cancelled_)
        .field("axes", &HandControls::axes_)
        .field("bare", &HandControls::bare_)
        .field("toggled", &HandControls::toggled_)
        .field("toggled_in", &HandControls::toggled_in_);
}

void HandControls::take(Hand hand, const HandSample& sample, bool focused, std::uint64_t step,
                        std::vector<ControlChange>& changes) {
    const bool bare = sample.profile.empty();
    const bool silent = !focused || (bare && sample.joints.empty());
    if (std::exchange(bare_, bare) != bare || silent) {
        cancel(hand, step, changes);
    }
    if (silent) {
        return;
    }
    const HandSample pinched{.trigger = bare ? pinch_of(sample.joints) : 0};
    const HandSample& raw = bare ? pinched : sample;

    const glm::vec4 axes{raw.trigger, raw.squeeze, raw.thumbstick};
    for (int axis = 0; axis < axis_count; ++axis) {
        apply(XrAxis{hand, static_cast<ControllerAxis>(axis), axes[axis]}, step, changes);
    }
    for (const ControllerButton button : all_buttons) {
        apply(XrTouch{hand, button, has(raw.touched, button)}, step, changes);
        const bool down = is_down(button, raw, has(pressed_, button) || has(cancelled_, button));
        if (!down) {
            put(cancelled_, button, false);
        }
        apply(XrButton{hand, button, down && !has(cancelled_, button)}, step, changes);
    }
}

void HandControls::cancel(Hand hand, std::uint64_t step, std::vector<ControlChange>& changes) {
    for (const ControllerButton button : all_buttons) {
        if (has(pressed_, button)) {
            put(cancelled_, button, true);
        }
        apply(XrButton{.hand = hand, .button = button, .cancelled = true}, step, changes);
        apply(XrTouch{.hand = hand, .button = button}, step, changes);
    }
    for (int axis = 0; axis < axis_count; ++axis) {
        apply(XrAxis{.hand = hand, .axis = static_cast<ControllerAxis>(axis)}, step, changes);
    }
}

Polled<bool> HandControls::button(ControllerButton button, std::uint64_t step) const {
    return {has(pressed_, button), marked(static_cast<unsigned>(button), step)};
}

Polled<bool> HandControls::touch(ControllerButton button, std::uint64_t step) const {
    return {has(touched_, button), marked(first_touch + static_cast<unsigned>(button), step)};
}

Polled<float> HandControls::axis(ControllerAxis axis, std::uint64_t step) const {
    return {axes_[static_cast<int>(axis)], marked(first_axis + static_cast<unsigned>(axis), step)};
}

void HandControls::apply(const XrAxis& change, std::uint64_t step,
                         std::vector<ControlChange>& changes) {
    if (std::exchange(axes_[static_cast<int>(change.axis)], change.value) != change.value) {
        mark(first_axis + static_cast<unsigned>(change.axis), step);
        changes.emplace_back(change);
    }
}

void HandControls::apply(const XrTouch& change, std::uint64_t step,
                         std::vector<ControlChange>& changes) {
    if (put(touched_, change.button, change.touched)) {
        mark(first_touch + static_cast<unsigned>(change.button), step);
        changes.emplace_back(change);
    }
}

void HandControls::apply(const XrButton& change, std::uint64_t step,
                         std::vector<ControlChange>& changes) {
    if (put(pressed_, change.button, change.pressed)) {
        mark(static_cast<unsigned>(change.button), step);
        changes.emplace_back(change);
    }
}

void HandControls::mark(unsigned control, std::uint64_t step) {
    toggled_ = (std::exchange(toggled_in_, step) == step ? toggled_ : 0U) | (1U << control);
}

bool HandControls::marked(unsigned control, std::uint64_t step) const {
    return toggled_in_ == step && (toggled_ & (1U << control)) != 0;
}

}  // namespace troupe::xr
