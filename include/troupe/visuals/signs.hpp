#pragma once

// Labels, gauges and panels in a draw list. All are signs: flat, unlit and seen from both sides.

#include <glm/common.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct TextureData;

namespace text {
struct Block;
struct Fonts;
}  // namespace text

/// A headset has no screen, so what is on screen goes on a pane in front of the eyes, where they
/// can focus on it. Both are in metres.
inline constexpr glm::vec2 headset_pane_size{1.4F, 1};
inline constexpr float headset_pane_distance = 1.2F;

/// The data common to all signs. Lengths are in the units of `world` or, on screen, in heights of
/// the view.
struct DrawSign {
    glm::mat4x3 world{1};  ///< The sign lies in its XY plane, facing +Z.
    /// A screen position, from [0, 0] at the top left to [1, 1]. If set, the sign is drawn there,
    /// over the world, instead of at `world`.
    std::optional<glm::vec2> screen{};
    bool billboard = false;  ///< The view's rotation stands in for that of `world`.
    glm::vec4 color{1};      ///< Linear, with the whole sign's opacity.
    /// On screen, panels cover the other signs, unless those have this set.
    bool topmost = false;
};

/// Which part of each line of text is at the label's place.
enum class Align : std::uint8_t { left, center, right };

/// The share of a line's width that lies to the left of its place.
[[nodiscard]] constexpr float share_before(Align align) {
    return static_cast<float>(align) / 2;
}

/// `text::typeset` turns a label into glyphs.
struct DrawLabel {
    DrawSign sign{};
    std::string text{};  ///< UTF-8, unchecked. Its lines are centred vertically, as a block.
    std::shared_ptr<const text::Fonts> fonts{};  ///< Null for the standard font.
    float size = 1;                              ///< The distance from one line to the next.
    Align align = Align::center;
    float width = 0;  ///< Above 0, longer lines wrap.
    bool markup = false;
};

struct DrawGauge {
    DrawSign sign{};
    glm::vec2 size{1};
    /// The fraction of the bar, from the left, that has the sign's colour.
    float fill = 1;
    glm::vec3 background{0};  ///< The linear colour of the rest.
};

/// A rectangle on a sign, with X to the right and Y down.
struct DrawRect {
    glm::vec2 corner{0};  ///< The top left.
    glm::vec2 size{0};

    bool operator==(const DrawRect&) const = default;

    [[nodiscard]] glm::vec2 end() const { return corner + size; }
    [[nodiscard]] glm::vec2 centre() const { return corner + size / 2.0F; }
    [[nodiscard]] bool empty() const {
        const bool has_area = size.x > 0 && size.y > 0;
        return !has_area;
    }
    [[nodiscard]] bool contains(glm::vec2 point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
    }
    /// The part that lies in both.
    [[nodiscard]] DrawRect within(const DrawRect& other) const {
        const glm::vec2 low = glm::max(corner, other.corner);
        return {low, glm::max(glm::min(end(), other.end()) - low, 0.0F)};
    }
    [[nodiscard]] DrawRect inset(glm::vec2 by) const {
        return {corner + by, glm::max(size - 2.0F * by, 0.0F)};
    }
};

/// One box, picture or text on a panel.
struct PanelMark {
    DrawRect box{};
    DrawRect clip{};     ///< Nothing is drawn outside it.
    glm::vec4 color{1};  ///< Linear. It multiplies a picture.
    float radius = 0;    ///< Of the box's corners.
    float border = 0;    ///< Above 0, only a rim of this width is drawn.
    std::shared_ptr<const TextureData> picture{};
    /// If not null, the mark is this text, scaled to fill the box.
    std::shared_ptr<const text::Block> text{};
};

struct DrawPanel {
    DrawSign sign{};  ///< Its colour is not used.
    /// Holds the marks of a panel in the world. For one on screen, it is the whole view.
    DrawRect bounds{};
    /// Later marks cover earlier ones. While the pointer stays the same, so do the marks.
    std::shared_ptr<const std::vector<PanelMark>> marks{};
};

}  // namespace troupe
