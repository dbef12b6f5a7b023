#include "glyph_atlas.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/renderer/default_font.hpp>

#include <algorithm>

namespace troupe::renderer {
namespace {

gl::Texture blank_page() {
    constexpr int size = GlyphAtlas::page_size;
    const std::vector<std::uint8_t> blank(std::size_t{size} * size);
    gl::Texture page;
    glBindTexture(GL_TEXTURE_2D, page.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size, size, 0, GL_RED, GL_UNSIGNED_BYTE, blank.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return page;
}

}  // namespace

const Font& GlyphAtlas::font(const std::string& path, std::uint64_t revision) {
    const std::pair key{path, revision};
    if (const auto found = fonts_.find(key); found != fonts_.end()) {
        return found->second;
    }
    return fonts_.try_emplace(key, path.empty() ? ext::name_of(find_default_font()) : path)
        .first->second;
}

const GlyphImage& GlyphAtlas::image(const Font& font, int glyph, std::size_t& uploaded_bytes) {
    const auto [entry, is_new] = images_[&font].try_emplace(glyph);
    if (is_new) {
        const DistanceField field = distance_field(font.outline(glyph));
        if (!field.texels.empty()) {
            entry->second = store(field);
            uploaded_bytes += field.texels.size();
        }
    }
    return entry->second;
}

GlyphImage GlyphAtlas::store(const DistanceField& field) {
    const glm::ivec2 place = make_room(field.size);
    glBindTexture(GL_TEXTURE_2D, pages_.back().id());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, field.size.x, field.size.y, GL_RED,
                    GL_UNSIGNED_BYTE, field.texels.data());

    // The outer half of the margin is not drawn, so that no sample reaches a neighbour.
    const auto inner = [&field](glm::ivec2 corner, float texels_per_unit) {
        constexpr int inset = DistanceField::spread / 2;
        return Rectangle{glm::vec2{corner + inset} / texels_per_unit,
                         glm::vec2{corner + field.size - inset} / texels_per_unit};
    };
    return {.page = pages_.back().id(),
            .box = inner(field.origin, Font::texels_per_line),
            .uv = inner(place, page_size)};
}

glm::ivec2 GlyphAtlas::make_room(glm::ivec2 size) {
    if (cursor_.x + size.x > page_size) {
        cursor_ = {0, cursor_.y + std::exchange(row_height_, 0)};
    }
    if (pages_.empty() || cursor_.y + size.y > page_size) {
        pages_.push_back(blank_page());
        cursor_ = {0, 0};
        row_height_ = 0;
    }
    row_height_ = std::max(row_height_, size.y);
    return std::exchange(cursor_, cursor_ + glm::ivec2{size.x, 0});
}

}  // namespace troupe::renderer
