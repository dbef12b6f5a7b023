#pragma once

// Fonts, and the pictures of their glyphs. Any thread may use them.

#include <troupe/core/compiler.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::text {

inline constexpr std::array font_endings{".ttf", ".otf", ".ttc"};

/// The name of a spare font at the top of a baked folder, counting from 1.
[[nodiscard]] inline std::string baked_font_name(int number) {
    return "troupe-font-" + std::to_string(number) + ".otf";
}

struct GlyphImage {
    /// The texels of a distance field for each em, and how many of them it reaches past an outline.
    static constexpr int texels_per_em = 80;
    static constexpr int spread = 8;

    /// The top left corner and the extent, in ems from the pen, with Y down.
    glm::vec2 corner{0};
    glm::vec2 extent{0};
    glm::ivec2 size{0};
    /// Top row first, and empty for a glyph with no ink. A distance field has a byte for each
    /// texel, which is 128 on the outline and more inside. A coloured glyph has sRGB and alpha.
    std::vector<std::uint8_t> texels{};
    bool colored = false;
};

/// One face of a TrueType or OpenType file.
class TROUPE_API Font {
public:
    /// `bytes` must live as long as `owner`. Throws `Error` if they are not a whole font.
    Font(std::string_view bytes, std::shared_ptr<const void> owner, unsigned face = 0);
    explicit Font(std::string bytes);
    Font(Font&&) noexcept;
    ~Font();

    /// DejaVu Sans, which is built into Troupe.
    [[nodiscard]] static const Font& standard(bool bold = false);

    /// Unique in this process, unlike the font's address.
    [[nodiscard]] std::uint64_t serial() const;
    [[nodiscard]] std::string_view bytes() const;
    /// A damaged glyph has no ink.
    [[nodiscard]] GlyphImage image(std::uint32_t glyph) const;

    struct Face;
    [[nodiscard]] const Face& face() const { return *face_; }

private:
    std::unique_ptr<Face> face_;
};

/// The fonts of a text. Each character is set in the first that has it: `main`, `own`, the standard
/// font, `spare`, and then any font of the machine's.
struct Fonts {
    /// If not null, this gives the height of a line in place of the standard font.
    std::shared_ptr<const Font> main{};
    std::vector<std::shared_ptr<const Font>> own{};
    /// These stand in for the machine's fonts, as those of a baked folder do.
    std::vector<std::shared_ptr<const Font>> spare{};
    /// Such as "ja". It chooses among the forms of a character, and the rules for breaking lines.
    std::string language{};
};

}  // namespace troupe::text
