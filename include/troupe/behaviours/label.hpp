#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Shows text, either unlit in the actor's XY plane and facing +Z, or on screen. A label uses the
/// inherited `visible`, `color` and `opacity`, and ignores `enabled`.
class TROUPE_API Label : public Behaviour {
public:
    /// UTF-8, with newlines. A bad byte, or a character that the font lacks, shows a replacement.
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

    static void describe(BehaviourType<Label>& type);

    /// Empty for the system's DejaVu Sans. Throws `Error` for a file that is not a font.
    [[nodiscard]] const AssetPath& font() const { return font_; }
    void set_font(AssetPath font);

    void start() override;
    void stop() override;

private:
    AssetPath font_;
    std::uint64_t font_revision_ = 0;
    ext::Drawable drawable_;
};

}  // namespace troupe
