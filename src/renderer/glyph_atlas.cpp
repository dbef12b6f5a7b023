#include "glyph_atlas.hpp"

#include <algorithm>
#include <utility>

namespace troupe::renderer {

const StoredGlyph& GlyphAtlas::glyph(const text::Font& font, std::uint32_t id,
                                     std::size_t& uploaded_bytes) {
    const auto [entry, is_new] = glyphs_.try_emplace(font.serial() << 32U | id);
    if (!is_new) {
        return entry->second;
    }
    text::GlyphImage image = font.image(id);
    if (image.colored) {
        entry->second = {.box = {image.corner, image.extent},
                         .picture = std::make_shared<TextureData>(TextureData{
                             static_cast<std::uint32_t>(image.size.x),
                             static_cast<std::uint32_t>(image.size.y), std::move(image.texels)})};
    } else if (!image.texels.empty()) {
        entry->second = store(image);
        uploaded_bytes += image.texels.size();
    }
    return entry->second;
}

StoredGlyph GlyphAtlas::store(const text::GlyphImage& image) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, pages_.id());
    const glm::ivec2 place = make_room(image.size);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, place.x, place.y, page_count_ - 1, image.size.x,
                    image.size.y, 1, GL_RED, GL_UNSIGNED_BYTE, image.texels.data());

    // The outer half of the margin is not drawn, so that no sample reaches a neighbour.
    const glm::vec2 inset{text::GlyphImage::spread / 2.0F};
    const glm::vec2 texel{1.0F / page_size};
    return {.box = DrawRect{image.corner, image.extent}.inset(
                inset / float{text::GlyphImage::texels_per_em}),
            .page = page_count_ - 1,
            .uv = DrawRect{glm::vec2{place} * texel, glm::vec2{image.size} * texel}.inset(inset *
                                                                                          texel)};
}

glm::ivec2 GlyphAtlas::make_room(glm::ivec2 size) {
    if (cursor_.x + size.x > page_size) {
        cursor_ = {0, cursor_.y + std::exchange(row_height_, 0)};
    }
    if (page_count_ == 0 || cursor_.y + size.y > page_size) {
        add_page();
        cursor_ = {0, 0};
        row_height_ = 0;
    }
    row_height_ = std::max(row_height_, size.y);
    return std::exchange(cursor_, cursor_ + glm::ivec2{size.x, 0});
}

void GlyphAtlas::add_page() {
    std::vector<std::uint8_t> texels(std::size_t{page_size} * page_size * (page_count_ + 1));
    if (page_count_++ > 0) {
        glGetTexImage(GL_TEXTURE_2D_ARRAY, 0, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    }
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, page_size, page_size, page_count_, 0, GL_RED,
                 GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

}  // namespace troupe::renderer
