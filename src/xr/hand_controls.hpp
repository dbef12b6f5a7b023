#pragma once

#include "sample.hpp"

#include <variant>

namespace troupe::xr {

using ControlChange = std::variant<XrAxis, XrTouch, XrButton>;

/// The distances between the tips of thumb and index finger at which a pinch is 0, and 1.
inline constexpr float pinch_open = 0.045F;
inline constexpr float pinch_closed = 0.01F;

/// One hand's generic controller as behaviours know it, made from the raw samples.
class HandControls {
public:
    static void describe(StructType<HandControls>& type);

    /// Appends what has changed.
    void take(Hand hand, const HandSample& sample, bool focused, std::uint64_t step,
              std::vector<ControlChange>& changes);
    /// Lets go of everything. A button that was down stays silent until it is seen up.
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
    /// Its trigger is a pinch.
    bool bare_ = false;
    /// A bit for each button, touch and axis that changed in that step.
    std::uint32_t toggled_ = 0;
    std::uint64_t toggled_in_ = 0;
};

}  // namespace troupe::xr
