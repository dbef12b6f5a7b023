#include "markup.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/value.hpp>
#include <troupe/text/typesetting.hpp>

#include <algorithm>

namespace troupe::text {
namespace {

/// The tags that are open.
struct OpenTags {
    int bold = 0;
    int italic = 0;
    std::vector<Color> colors{};

    /// Returns false for what is no tag.
    bool apply(std::string_view tag) {
        constexpr std::string_view color = "color=";
        if (tag == "b" || tag == "/b") {
            bold = std::max(0, bold + (tag == "b" ? 1 : -1));
        } else if (tag == "i" || tag == "/i") {
            italic = std::max(0, italic + (tag == "i" ? 1 : -1));
        } else if (tag == "/color" && !colors.empty()) {
            colors.pop_back();
        } else if (tag.starts_with(color)) {
            try {
                colors.push_back(Value{tag.substr(color.size())}.as<Color>());
            } catch (const Error&) {
                return false;
            }
        } else {
            return false;
        }
        return true;
    }
};

}  // namespace

const Span& StyledText::span_at(std::uint32_t offset) const {
    return *std::prev(std::ranges::upper_bound(spans, offset, {}, &Span::begin));
}

StyledText read_markup(std::string_view text) {
    constexpr std::size_t longest_tag = std::string_view{"[color=#rrggbb]"}.size();
    StyledText styled;
    OpenTags open;
    while (!text.empty()) {
        const std::size_t close =
            text.front() == '[' ? text.substr(0, longest_tag).find(']') : std::string_view::npos;
        if (close != std::string_view::npos && open.apply(text.substr(1, close - 1))) {
            styled.spans.push_back(
                {.begin = static_cast<std::uint32_t>(styled.text.size()),
                 .bold = open.bold > 0,
                 .italic = open.italic > 0,
                 .color = open.colors.empty() ? std::nullopt : std::optional{open.colors.back()}});
            text.remove_prefix(close + 1);
        } else {
            styled.text += text.front();
            text.remove_prefix(text.starts_with("[[") ? 2 : 1);
        }
    }
    return styled;
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        escaped.append(byte == '[' ? 2 : 1, byte);
    }
    return escaped;
}

}  // namespace troupe::text
