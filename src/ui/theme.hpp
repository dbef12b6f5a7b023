#pragma once

#include <troupe/core/color.hpp>

namespace troupe::ui {

/// The look of every panel. Its members are properties of `@ui`.
struct Theme {
    float text_size = 0.036F;
    float padding = 0.028F;
    float gap = 0.012F;
    float radius = 0.011F;
    float margin = 0.024F;
    float scale = 1;

    Color panel_color{0.09F, 0.11F, 0.16F};
    float panel_opacity = 1;
    float shade = 0.65F;
    Color control_color{0.17F, 0.2F, 0.28F};
    Color hover_color{0.24F, 0.29F, 0.4F};
    Color pressed_color{0.16F, 0.39F, 0.72F};
    Color accent_color{0.3F, 0.64F, 1};
    Color focus_color{1, 0.82F, 0.36F};
    Color text_color{0.94F, 0.95F, 0.98F};
    float disabled_opacity = 0.25F;
    bool mirror = true;

    // Every other length follows the size of the text.

    [[nodiscard]] float control_height() const { return 1.8F * text_size; }
    /// From a control's edge to what it shows.
    [[nodiscard]] float inset() const { return 0.55F * text_size; }
    [[nodiscard]] float rim() const { return 0.085F * text_size; }
    /// The room for a scroll bar.
    [[nodiscard]] float bar() const { return 0.6F * text_size; }
};

/// Scripts with tall marks, such as Devanagari and Arabic, need air between their lines.
inline constexpr float line_spacing = 1.2F;
/// In line heights. A longer word is broken, so that it does not widen or shrink all around it.
inline constexpr float longest_word = 12;

}  // namespace troupe::ui
