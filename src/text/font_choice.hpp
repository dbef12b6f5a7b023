#pragma once

#include "machine_fonts.hpp"

namespace troupe::text {

/// What one cluster asks of a font.
struct FontWish {
    /// `cluster` is UTF-8.
    explicit FontWish(std::string_view cluster);

    /// The cluster's characters, without those that need no glyph, such as joiners.
    std::u32string characters;
    /// It should be shown as a coloured picture.
    bool is_emoji = false;
    bool bold = false;
    bool italic = false;

    /// What the cluster would take up in most fonts, in ems.
    [[nodiscard]] float typical_width() const;
};

/// The first of the game's fonts and the standard ones that can show the cluster, or null.
[[nodiscard]] const Font* own_font_for(const FontWish& wish, const Fonts& fonts);
/// The first of the spare fonts and the machine's that can, trying `previous` before the others.
/// Only a font of the machine's has its file set.
[[nodiscard]] MachineFont other_font_for(const FontWish& wish, const Fonts& fonts,
                                         const Font* previous = nullptr);

}  // namespace troupe::text
