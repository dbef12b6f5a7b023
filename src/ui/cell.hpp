#pragma once

#include "node.hpp"

namespace troupe::ui {

using Marks = std::vector<PanelMark>;

/// How the user is dealing with a control.
struct Attention {
    bool hovered = false;
    bool pressed = false;
    bool focused = false;
    /// It is a `Rebind` that waits for an input.
    bool listening = false;
};

/// A node's rectangle, as its control measures and paints it. Places are measured from the top, and
/// from the side at which lines start, so a control is mirrored without knowing of it.
class Cell {
public:
    /// A cell with no `marks` can only measure.
    Cell(const Context& context, const Node& node, Attention user = {}, Marks* marks = nullptr)
        : theme{context.theme},
          attention{user},
          mirrored{context.mirrored},
          clip{node.clip},
          context_{context},
          node_{node},
          marks_{marks} {}

    const Theme& theme;
    Attention attention;
    bool mirrored;
    /// In the tree's own space.
    Rect clip;

    [[nodiscard]] Rect whole() const { return {{0, 0}, node_.rect.size}; }
    /// Without the margins at its sides.
    [[nodiscard]] Rect inner() const { return whole().inset({theme.inset(), 0}); }
    /// The room that a picture beside its caption takes.
    [[nodiscard]] float icon_width() const {
        return node_.image != nullptr && !node_.has_children
                   ? theme.control_height() - theme.inset()
                   : 0;
    }
    [[nodiscard]] Color text_color() const { return node_.color.value_or(theme.text_color); }
    /// Between the cell's space and the tree's.
    [[nodiscard]] Rect in_tree(Rect rect) const;
    [[nodiscard]] glm::vec2 from_tree(glm::vec2 point) const;

    /// Sets one line of text.
    [[nodiscard]] const std::shared_ptr<const text::Block>& set(std::string_view text, bool markup,
                                                                bool portable) const;
    /// The same on every machine.
    [[nodiscard]] float width_of(std::string_view markup) const;
    /// The width of a control that shows its caption, and then a value of that width.
    [[nodiscard]] float width_with(float value_width) const;
    /// Where that control shows its value. It takes half if it can, so that a column lines up.
    [[nodiscard]] Rect value_part(float value_width) const;

    void box(Rect rect, Color color, float radius, float border = 0, float opacity = 1) const;
    void picture(Rect rect, const std::shared_ptr<const TextureData>& picture, Color tint) const;
    /// Draws a block that is as large as the rectangle.
    void block(Rect rect, const std::shared_ptr<const text::Block>& block, Color color) const;
    /// Draws the text that `set` wraps at a width in line heights. The text shrinks from lines of
    /// that height until it fits, since the layout's measure may have been only an estimate.
    void fitted(Rect rect, float line, Align align, Color color,
                const std::function<std::shared_ptr<const text::Block>(float width)>& set) const;
    /// Draws a caption.
    void line(Rect rect, std::string_view markup, Align align,
              std::optional<Color> color = {}) const;
    /// Draws the control's background for its state.
    void background() const;
    /// Draws the caption before that part of the cell.
    void caption_before(Rect part) const;
    void focus_ring() const;

private:
    void add(PanelMark mark, Color color, float opacity) const;

    const Context& context_;
    const Node& node_;
    Marks* marks_;
};

}  // namespace troupe::ui
