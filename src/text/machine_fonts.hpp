#pragma once

#include <troupe/text/font.hpp>

namespace troupe::text {

struct MachineFont {
    /// Null if there is none. A font of the machine's lives as long as the process.
    const Font* font = nullptr;
    std::string file{};
};

/// The machine's preferred font that has all those characters. With `colored`, only a font of
/// coloured glyphs will do.
[[nodiscard]] MachineFont find_machine_font(std::u32string_view characters, bool colored,
                                            const std::string& language);

}  // namespace troupe::text
