#pragma once

#include <string>
#include <string_view>

namespace troupe::editor {

/// Escapes a user's text for use as a widget's label. ImGui would hide whatever follows "##", and
/// treat it as an id.
inline std::string as_label(std::string_view text) {
    constexpr std::string_view zero_width_space = "\u200B";
    std::string label;
    for (std::size_t at = 0; at < text.size(); ++at) {
        label += text[at];
        if (text[at] == '#' && (at + 1 == text.size() || text[at + 1] == '#')) {
            label += zero_width_space;
        }
    }
    return label;
}

}  // namespace troupe::editor
