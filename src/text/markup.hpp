#pragma once

#include <troupe/core/color.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::text {

/// A stretch of text in one manner, up to the start of the next span.
struct Span {
    std::uint32_t begin = 0;
    bool bold = false;
    bool italic = false;
    std::optional<Color> color{};
};

struct StyledText {
    std::string text{};
    /// In order, and never empty.
    std::vector<Span> spans{Span{}};

    [[nodiscard]] const Span& span_at(std::uint32_t offset) const;
};

/// Whatever is not a tag, such as "[Esc]", stays in the text.
[[nodiscard]] StyledText read_markup(std::string_view text);

}  // namespace troupe::text
