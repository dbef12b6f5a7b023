#pragma once

#include <troupe/core/compiler.hpp>

#include "font.hpp"
#include "platform/gl_object.hpp"

#include <map>

namespace troupe::renderer {

struct Rectangle {
    glm::vec2 low{0};
    glm::vec2 high{0};
};

struct GlyphImage {
    GLuint page = 0;  ///< A texture, or 0 for a glyph with no ink.
    Rectangle box{};  ///< In line heights from the pen.
    Rectangle uv{};
};

/// Loads each font, and makes each glyph's distance field, on first use.
class TROUPE_API GlyphAtlas {
public:
    static constexpr int page_size = 2048;

    /// An empty path gives the default font. Throws `Error` if the font cannot be loaded.
    [[nodiscard]] const Font& font(const std::string& path, std::uint64_t revision = 0);

    /// Adds the size of any upload to `uploaded_bytes`.
    [[nodiscard]] const GlyphImage& image(const Font& font, int glyph, std::size_t& uploaded_bytes);

private:
    [[nodiscard]] GlyphImage store(const DistanceField& field);
    [[nodiscard]] glm::ivec2 make_room(glm::ivec2 size);

    std::map<std::pair<std::string, std::uint64_t>, Font> fonts_;
    std::map<const Font*, std::unordered_map<int, GlyphImage>> images_;
    std::vector<gl::Texture> pages_;
    /// The last page fills row by row. This is where its next glyph would go.
    glm::ivec2 cursor_{0};
    int row_height_ = 0;
};

}  // namespace troupe::renderer
