#pragma once

#include <troupe/behaviours/text.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Shows text, either unlit in the actor's XY plane and facing +Z, or on screen, or where a panel
/// above it lays it out. A label uses the inherited `visible`, `color` and `opacity`, and ignores
/// `enabled`.
class TROUPE_API Label : public Behaviour {
public:
    /// UTF-8, with newlines. A bad byte, or a character that no font has, shows a replacement.
    std::string text{};
    /// The height of a line: in metres (0.25), or on screen as a share of the view's height (0.05).
    std::optional<float> size{};
    /// A screen position, from [0, 0] at the top left to [1, 1]. If set, the text is drawn there,
    /// over everything.
    std::optional<glm::vec2> screen{};
    /// Turns a label that is in the world to face the view.
    bool billboard = false;
    /// Vertically, the text is always centred.
    Align align = Align::center;
    /// Above 0, longer lines wrap. It is in the units of `size`.
    float width = 0;
    /// Whether `text` has tags such as [b].
    bool markup = false;
    /// If not empty, the label shows this key's text from `@text`.
    std::string key{};
    text::Values values{};

    static void describe(BehaviourType<Label>& type);

    /// It is tried before the fonts of `@text`. Throws `Error` for a file that is not a font.
    [[nodiscard]] const AssetPath& font() const { return font_file_; }
    void set_font(AssetPath font);

    /// What the label shows now, and how that is to be set. `fonts` is for when no lane is running.
    [[nodiscard]] std::string shown_text() const;
    [[nodiscard]] bool shows_markup() const { return markup || !key.empty(); }
    [[nodiscard]] const std::shared_ptr<const text::Fonts>& fonts() const;

    void start() override;
    void stop() override;

private:
    void check(Findings& findings) const;

    AssetPath font_file_;
    std::shared_ptr<const text::Font> font_;
    /// `font_` joined with the fonts of `@text`, and what those were then.
    mutable std::shared_ptr<const text::Fonts> fonts_;
    mutable std::shared_ptr<const text::Fonts> fonts_source_;
    ext::Drawable drawable_;
};

}  // namespace troupe
