#pragma once

#include "owned.hpp"

#include <troupe/text/font.hpp>

#include <freetype/freetype.h>
#include <hb.h>

#include <mutex>

namespace troupe::text {

/// HarfBuzz shapes with a font, and FreeType draws its glyphs.
struct Font::Face {
    std::shared_ptr<const void> owner;
    std::string_view bytes;
    std::uint64_t serial = 0;

    Owned<hb_font_t, hb_font_destroy> shaper;
    /// Each font has a library of its own, so that fonts need no lock in common.
    Owned<FT_LibraryRec_, FT_Done_FreeType> library;
    Owned<FT_FaceRec_, FT_Done_Face> drawer;
    mutable std::mutex drawing;

    std::string family;
    bool bold = false;
    bool italic = false;
    bool colored = false;
    float units_per_em = 1;
    /// In ems: from one baseline to the next, and from the top of a line to its baseline.
    float line = 1;
    float ascent = 0;

    [[nodiscard]] bool has(char32_t character) const;
};

}  // namespace troupe::text
