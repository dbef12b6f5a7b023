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

/// What a label and a gauge share. Lengths are in the units of `world`, or on screen in heights of
/// the view.
struct DrawSign {
    glm::mat4x3 world{1};  ///< The sign lies in its XY plane, facing +Z.
    /// From [0, 0] at the top left to [1, 1]. The sign is then over everything, and not at `world`.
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
    float size = 1;      ///< From one line to the next.
    Align align = Align::center;
    /// Another number says that the font's file must be read again.
    std::uint64_t font_revision = 0;
};

struct DrawGauge {
    DrawSign sign{};
    glm::vec2 size{1};
    float fill = 1;           ///< The share, from the left, that has the sign's colour: 0 to 1.
    glm::vec3 background{0};  ///< The linear colour of the rest.
};

}  // namespace troupe
