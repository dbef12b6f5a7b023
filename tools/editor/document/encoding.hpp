#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::editor {

/// How a file holds its text.
struct Encoding {
    enum class Form : std::uint8_t { utf8, utf16_little, utf16_big };

    Form form = Form::utf8;
    std::size_t byte_order_marks = 0;
};

struct Decoded {
    std::string text;
    Encoding encoding;
};

/// Gives UTF-8 without a byte-order mark. Throws `Error` for damaged UTF-16.
[[nodiscard]] Decoded decode(std::string_view bytes);
[[nodiscard]] std::string encode(std::string_view text, Encoding encoding);
[[nodiscard]] std::string to_utf8(const std::u16string& units);

}  // namespace troupe::editor
