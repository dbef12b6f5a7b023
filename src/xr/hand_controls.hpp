#pragma once

#include "sample.hpp"

#include <variant>

namespace troupe::xr {

using ControlChange = std::variant<XrAxis, XrTouch, XrButton>;

/// The distances between the tips of the thumb and index finger at which a pinch reads 0 and 1.
inline constexpr float pinch_open = 0.045F;
inline constexpr float pinch_closed = 0.01F;

/// The state of one hand's generic controller as behaviours see it, derived from raw samples.
class HandControls {
public:
    static void describe(StructType<HandControls>& type);

    /// Applies a new sample, and appends the resulting changes to `changes`.
    void take(Hand hand, const HandSample& sample, bool focused, std::uint64_t step,
              std::vector<ControlChange>& changes);
    /// Releases every control. A button that was down reports no press until a sample shows it up.
    void cancel(Hand hand, std::uint64_t step, std::vector<ControlChange>& changes);

    [[nodiscard]] Polled<bool> button(ControllerButton button, std::uint64_t step) const;
    [[nodiscard]] Polled<bool> touch(ControllerButton button, std::uint64_t step) const;
    [[nodiscard]] Polled<float> axis(ControllerAxis axis, std::uint64_t step) const;

private:
    using Buttons = std::vector<ControllerButton>;

    void apply(const XrAxis& change, std::uint64_t step, std::vector<ControlChange>& changes);
    void apply(const XrTouch& change, std::uint64_t step, std::vector<ControlChange>& changes);
    void apply(const XrButton& change, std::uint64_t step, std::vector<ControlChange>& changes);
    void mark(unsigned control, std::uint64_t step);
    [[nodiscard]] bool marked(unsigned control, std::uint64_t step) const;

    Buttons pressed_;
    Buttons touched_;
    Buttons cancelled_;
    glm::vec4 axes_{0};
    /// The hand holds no controller, so a pinch acts as the trigger.
    bool bare_ = false;
    /// A bit for each button, touch and axis that changed in step `toggled_in_`.
    std::uint32_t toggled_ = 0;
    std::uint64_t toggled_in_ = 0;
};

}  // namespace troupe::xr
