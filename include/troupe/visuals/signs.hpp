#pragma once

// Labels and gauges in a draw list. Both are signs: flat, unlit and seen from both sides.

#include <glm/mat4x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace troupe {

/// The data common to labels and gauges. Lengths are in the units of `world` or, on screen, in
/// heights of the view.
struct DrawSign {
    glm::mat4x3 world{1};  ///< The sign lies in its XY plane, facing +Z.
    /// A screen position, from [0, 0] at the top left to [1, 1]. If set, the sign is drawn there,
    /// over everything, instead of at `world`.
    std::optional<glm::vec2> screen{};
    bool billboard = false;  ///< The view's rotation stands in for that of `world`.
    glm::vec4 color{1};      ///< Linear, with the whole sign's opacity.
};

/// Which part of each line of text is at the label's place.
enum class Align : std::uint8_t { left, center, right };

struct DrawLabel {
    DrawSign sign{};
    std::string text{};  ///< UTF-8, unchecked. Its lines are centred vertically, as a block.
    std::string font{};  ///< A file's path, or empty for the default font.
    float size = 1;      ///< The distance from one line to the next.
    Align align = Align::center;
    /// A change in this number means that the font's file must be read again.
    std::uint64_t font_revision = 0;
};

struct DrawGauge {
    DrawSign sign{};
    glm::vec2 size{1};
    /// The fraction of the bar, from the left, that has the sign's colour.
    float fill = 1;
    glm::vec3 background{0};  ///< The linear colour of the rest.
};

}  // namespace troupe
