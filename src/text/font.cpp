#include "face.hpp"

#include <troupe/core/error.hpp>

#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include <algorithm>
#include <atomic>
#include <span>

extern "C" {
extern const unsigned char troupe_regular_font[];
extern const std::size_t troupe_regular_font_size;
extern const unsigned char troupe_bold_font[];
extern const std::size_t troupe_bold_font_size;
}

namespace troupe::text {
namespace {

/// FreeType's lengths are in 64ths of a texel.
constexpr FT_Pos subtexels = 64;
/// Whatever a font claims, a glyph has to fit on a page of an atlas.
constexpr int largest_glyph = 8 * GlyphImage::texels_per_em;

/// FreeType passes over a table that runs past the file's end, where HarfBuzz keeps its start.
bool is_cut_short(hb_face_t* listed, FT_Face loaded) {
    unsigned count = hb_face_get_table_tags(listed, 0, nullptr, nullptr);
    std::vector<hb_tag_t> tags(count);
    hb_face_get_table_tags(listed, 0, &count, tags.data());
    return std::ranges::any_of(tags, [&](hb_tag_t tag) {
        const Owned<hb_blob_t, hb_blob_destroy> table{hb_face_reference_table(listed, tag)};
        FT_ULong length = 0;
        FT_Load_Sfnt_Table(loaded, tag, 0, nullptr, &length);
        return length != hb_blob_get_length(table.get());
    });
}

void open_drawer(Font::Face& face, unsigned index) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc{};
    }
    face.library.reset(library);
    const FT_Int spread = GlyphImage::spread;
    FT_Property_Set(library, "bsdf", "spread", &spread);
    FT_Face drawer = nullptr;
    FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(face.bytes.data()),
                       std::ssize(face.bytes), index, &drawer);
    face.drawer.reset(drawer);
}

/// A font of pictures has them in fixed sizes, of which this takes the largest.
bool choose_size(FT_Face drawer) {
    const std::span sizes{drawer->available_sizes,
                          static_cast<std::size_t>(drawer->num_fixed_sizes)};
    if (FT_HAS_COLOR(drawer) && !sizes.empty()) {
        const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
        return FT_Select_Size(drawer, static_cast<FT_Int>(largest - sizes.begin())) == 0;
    }
    return FT_IS_SCALABLE(drawer) && FT_Set_Pixel_Sizes(drawer, 0, GlyphImage::texels_per_em) == 0;
}

bool is_too_large(const FT_GlyphSlotRec& glyph) {
    FT_BBox box{};
    FT_Outline_Get_CBox(&glyph.outline, &box);
    return std::max(box.xMax - box.xMin, box.yMax - box.yMin) > largest_glyph * subtexels;
}

/// From FreeType's blue, green and red, which are multiplied by alpha.
void straighten(std::vector<std::uint8_t>& texels) {
    for (std::size_t at = 0; at < texels.size(); at += 4) {
        std::swap(texels[at], texels[at + 2]);
        for (std::uint8_t& part : std::span{texels}.subspan(at, 3)) {
            part = std::min(255, part * 255 / std::max<int>(texels[at + 3], 1));
        }
    }
}

}  // namespace

bool Font::Face::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper.get(), character, &glyph) != 0;
}

Font::Font(std::string_view bytes, std::shared_ptr<const void> owner, unsigned face)
    : face_{std::make_unique<Face>()} {
    static std::atomic<std::uint64_t> last_serial;
    face_->owner = std::move(owner);
    face_->bytes = bytes;
    face_->serial = ++last_serial;

    const Owned<hb_blob_t, hb_blob_destroy> blob{
        hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr)};
    const Owned<hb_face_t, hb_face_destroy> listed{hb_face_create(blob.get(), face)};
    if (hb_face_get_table_tags(listed.get(), 0, nullptr, nullptr) == 0) {
        throw Error{"it is not a font; use a TrueType or OpenType file (.ttf, .otf or .ttc)"};
    }
    open_drawer(*face_, face);
    FT_Face drawer = face_->drawer.get();
    if (drawer == nullptr || is_cut_short(listed.get(), drawer)) {
        throw Error{"the font is cut short or damaged; copy it again"};
    }
    face_->shaper.reset(hb_font_create(listed.get()));
    hb_font_make_immutable(face_->shaper.get());
    hb_font_extents_t extents{};
    hb_font_get_h_extents(face_->shaper.get(), &extents);
    const auto line = static_cast<float>(extents.ascender - extents.descender + extents.line_gap);
    if (!choose_size(drawer) || drawer->charmap == nullptr || line <= 0) {
        throw Error{"the font has no outlines, no Unicode characters or no line height"};
    }
    face_->family = drawer->family_name == nullptr ? "" : drawer->family_name;
    face_->bold = (drawer->style_flags & FT_STYLE_FLAG_BOLD) != 0;
    face_->italic = (drawer->style_flags & FT_STYLE_FLAG_ITALIC) != 0;
    face_->colored = FT_HAS_COLOR(drawer);
    face_->units_per_em = static_cast<float>(hb_face_get_upem(listed.get()));
    face_->line = line / face_->units_per_em;
    face_->ascent =
        (static_cast<float>(extents.ascender) + static_cast<float>(extents.line_gap) / 2) /
        face_->units_per_em;
}

Font::Font(std::string bytes)
    : Font{[owner = std::make_shared<const std::string>(std::move(bytes))] {
          return Font{*owner, owner};
      }()} {}

Font::Font(Font&&) noexcept = default;
Font::~Font() = default;

const Font& Font::standard(bool bold) {
    const auto embedded = [](const unsigned char* bytes, std::size_t size) {
        return Font{{reinterpret_cast<const char*>(bytes), size}, nullptr};
    };
    static const Font regular_face = embedded(troupe_regular_font, troupe_regular_font_size);
    static const Font bold_face = embedded(troupe_bold_font, troupe_bold_font_size);
    return bold ? bold_face : regular_face;
}

std::uint64_t Font::serial() const {
    return face_->serial;
}

std::string_view Font::bytes() const {
    return face_->bytes;
}

GlyphImage Font::image(std::uint32_t glyph) const {
    const std::lock_guard lock{face_->drawing};
    FT_Face drawer = face_->drawer.get();
    FT_GlyphSlot slot = drawer->glyph;
    const auto wanted = static_cast<FT_Int32>(FT_LOAD_NO_HINTING |
                                              (face_->colored ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP));
    if (FT_Load_Glyph(drawer, glyph, wanted) != 0 || is_too_large(*slot) ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 || slot->bitmap.width == 0) {
        return {};
    }
    // A field that is made from the picture has no seams where contours overlap.
    const bool colored = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    if (std::max(slot->bitmap.width, slot->bitmap.rows) > largest_glyph ||
        (!colored && FT_Render_Glyph(slot, FT_RENDER_MODE_SDF) != 0)) {
        return {};
    }
    const FT_Bitmap& bitmap = slot->bitmap;
    const auto per_em = static_cast<float>(std::max<int>(drawer->size->metrics.y_ppem, 1));
    GlyphImage image{.corner = glm::vec2{slot->bitmap_left, -slot->bitmap_top} / per_em,
                     .extent = glm::vec2{bitmap.width, bitmap.rows} / per_em,
                     .size = {bitmap.width, bitmap.rows},
                     .colored = colored};
    for (std::ptrdiff_t row = 0; row < image.size.y; ++row) {
        const unsigned char* first = bitmap.buffer + (row * bitmap.pitch);
        image.texels.insert(image.texels.end(), first, first + (colored ? 4L : 1L) * image.size.x);
    }
    if (colored) {
        straighten(image.texels);
    }
    return image;
}

}  // namespace troupe::text
