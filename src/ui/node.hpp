#pragma once

#include "theme.hpp"

#include <troupe/behaviours/gauge.hpp>
#include <troupe/behaviours/label.hpp>
#include <troupe/text/typesetting.hpp>
#include <troupe/ui/control.hpp>
#include <troupe/ui/panel.hpp>

namespace troupe::ui {

using Rect = DrawRect;

inline constexpr std::uint32_t no_parent = ~0U;

/// One shown actor of a panel's tree. Nodes are listed parents first.
struct Node {
    Actor actor{};
    std::uint32_t parent = no_parent;
    /// The index that follows its subtree.
    std::uint32_t end = 0;
    bool has_children = false;

    Panel* panel = nullptr;
    Scroll* scroll = nullptr;
    Image* image = nullptr;
    Control* control = nullptr;
    Label* label = nullptr;
    Gauge* gauge = nullptr;

    /// False under a disabled panel too.
    bool enabled = true;
    std::optional<Color> color{};
    float opacity = 1;
    /// The actor's position, which moves it from where the layout puts it.
    glm::vec2 nudge{0};
    /// What its widgets ask for.
    glm::vec2 size{0};
    float grow = 0;
    std::optional<glm::vec2> anchor{};

    // The layout fills in the rest.

    glm::vec2 least{0};
    glm::vec2 wanted{0};
    Rect rect{};
    Rect clip{};
    /// How far its content can be scrolled, and how far it is.
    glm::vec2 range{0};
    glm::vec2 scrolled{0};

    [[nodiscard]] bool takes_input() const { return control != nullptr && enabled; }
    [[nodiscard]] bool scrolls() const {
        return scroll != nullptr && enabled && range != glm::vec2{0};
    }
};

/// What laying out and painting one tree need, besides its nodes.
struct Context {
    const Theme& theme;
    std::shared_ptr<const text::Fonts> fonts;
    text::Typesetter& typesetter;
    /// Lines start at the right.
    bool mirrored = false;

    [[nodiscard]] float background_opacity(const Node& node) const {
        const bool is_outermost = node.parent == no_parent;
        return node.panel == nullptr
                   ? 0
                   : node.panel->background_opacity.value_or(node.panel->background ? 1
                                                             : is_outermost ? theme.panel_opacity
                                                                            : 0);
    }
    [[nodiscard]] float padding(const Node& node) const {
        return node.panel == nullptr
                   ? 0
                   : node.panel->padding.value_or(background_opacity(node) > 0 ? theme.padding : 0);
    }
    [[nodiscard]] float line_height(const Label& label) const {
        return std::max(label.size.value_or(theme.text_size), 1e-6F);
    }
    /// A label's text, wrapped at `width` line heights.
    [[nodiscard]] const std::shared_ptr<const text::Block>& set(const Label& label, float width,
                                                                bool portable) const {
        return typesetter.set(label.shown_text(), {label.fonts(), width, mirror(label.align),
                                                   label.shows_markup(), portable, line_spacing});
    }
    [[nodiscard]] Align mirror(Align align) const {
        return mirrored
                   ? static_cast<Align>(static_cast<int>(Align::right) - static_cast<int>(align))
                   : align;
    }
};

}  // namespace troupe::ui
