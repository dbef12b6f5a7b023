#pragma once

// Dear ImGui edits text as 16-bit characters, and on one line. So each character that ImGui would
// lose, such as an emoji or a line break, is replaced with a stand-in character.

#include <string>
#include <string_view>

namespace troupe::editor {

[[nodiscard]] char32_t stand_in_for(char32_t character);

/// These take and return UTF-8.
[[nodiscard]] std::string with_stand_ins(std::string_view text);
[[nodiscard]] std::string without_stand_ins(std::string_view text);

}  // namespace troupe::editor
