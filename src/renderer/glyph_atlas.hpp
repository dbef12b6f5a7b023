#pragma once

#include "platform/gl_object.hpp"

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/text/font.hpp>
#include <troupe/visuals/signs.hpp>

#include <unordered_map>

namespace troupe::renderer {

struct StoredGlyph {
    /// In ems from the pen. It is empty for a glyph with no ink.
    DrawRect box{};
    int page = 0;
    DrawRect uv{{0, 0}, {1, 1}};
    /// A coloured glyph is a picture of its own, and is on no page.
    std::shared_ptr<const TextureData> picture{};
};

/// Makes each glyph's distance field on first use, and keeps them in the layers of one texture.
class TROUPE_API GlyphAtlas {
public:
    static constexpr int page_size = 2048;

    /// Adds the size of any upload to `uploaded_bytes`.
    [[nodiscard]] const StoredGlyph& glyph(const text::Font& font, std::uint32_t id,
                                           std::size_t& uploaded_bytes);
    /// An array texture.
    [[nodiscard]] GLuint pages() const { return pages_.id(); }

private:
    [[nodiscard]] StoredGlyph store(const text::GlyphImage& image);
    [[nodiscard]] glm::ivec2 make_room(glm::ivec2 size);
    void add_page();

    /// By the font's serial number and the glyph's.
    std::unordered_map<std::uint64_t, StoredGlyph> glyphs_;
    gl::Texture pages_;
    int page_count_ = 0;
    /// The last page fills row by row. This is where its next glyph would go.
    glm::ivec2 cursor_{0};
    int row_height_ = 0;
};

}  // namespace troupe::renderer
