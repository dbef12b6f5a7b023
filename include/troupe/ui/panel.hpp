#pragma once

// A panel lays out the widgets, labels and gauges below it:
//
//     { "name": "menu", "behaviours": [{ "type": "Panel", "screen": [0.5, 0.5] }], "children": [
//         { "name": "title", "behaviours": [{ "type": "Label", "text": "Paused" }] },
//         { "name": "quit", "behaviours": [{ "type": "Button", "text": "Quit" }],
//           "wires": [{ "on": "Clicked", "to": "@world", "send": "Quit" }] } ] }

#include <troupe/assets/model_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/color.hpp>
#include <troupe/ui/widget.hpp>

#include <memory>

namespace troupe::ui {

/// Sent to the topmost modal panel when the user presses Escape, or B on a gamepad. If a wire or a
/// behaviour takes it, the game does not see that key.
struct TROUPE_API Dismissed {
    static void describe(MessageType<Dismissed>& type);
};

/// Disabling a panel disables every control below it, and hiding it hides them.
class TROUPE_API Panel : public Widget {
public:
    enum class Layout : std::uint8_t { column, row, grid, free };
    enum class Placing : std::uint8_t { start, center, end, stretch };

    Layout layout = Layout::column;
    /// A place on screen, from [0, 0] at the top left to [1, 1]. With none, an outermost panel lies
    /// in its actor's XY plane, facing +Z.
    std::optional<glm::vec2> screen{};
    /// These two come from the theme if empty. A panel with no background then has no padding.
    std::optional<float> padding{};
    std::optional<float> gap{};
    /// Of a grid.
    int columns = 2;
    /// Places the children across a column, a row or a grid's cells. By default they stretch,
    /// except that a row centres them.
    std::optional<Placing> align{};
    /// Places the children along a column or a row. `stretch` widens the gaps.
    Placing justify = Placing::start;
    /// By default an outermost panel has the theme's background, and any other has none.
    std::optional<Color> background{};
    std::optional<float> background_opacity{};
    /// While an outermost panel with this is shown, it has the focus and all clicks.
    bool modal = false;

    static void describe(BehaviourType<Panel>& type);

private:
    void check(Findings& findings) const;
};

/// Lets the content of its actor's `Panel` be larger than the panel, and scrolls it.
class TROUPE_API Scroll : public Widget {
public:
    /// How far the content is scrolled. More than it can be counts as the end.
    glm::vec2 offset{0};

    static void describe(BehaviourType<Scroll>& type);
};

/// Shows a picture, as large as fits without stretching it.
class TROUPE_API Image : public Widget {
public:
    Color tint{};

    static void describe(BehaviourType<Image>& type);

    [[nodiscard]] const AssetPath& file() const { return file_; }
    void set_file(const AssetPath& file);
    /// May be null.
    [[nodiscard]] const std::shared_ptr<const TextureData>& picture() const { return picture_; }

private:
    AssetPath file_;
    std::shared_ptr<const TextureData> picture_;
};

}  // namespace troupe::ui
