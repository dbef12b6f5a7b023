#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>

namespace troupe::base {
namespace {

std::string spelled_out(std::string_view text, bool keeps_layout) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const std::string_view first = text.substr(0, std::max<std::size_t>(size, 1));
        text.remove_prefix(first.size());
        if (first == "\n") {
            result += !keeps_layout ? "\\n" : text.empty() || text[0] == ' ' ? "\n" : "\n  ";
        } else if (size > 0 && (!is_control(code_of(first)) || (keeps_layout && first == "\t"))) {
            result += first;
        } else if (size > 1) {
            result += fmt::format("\\u{:04x}", std::uint32_t{code_of(first)});
        } else {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(first[0]));
        }
    }
    return result;
}

}  // namespace

std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size ||
        !std::ranges::all_of(text.substr(1, size - 1), is_continuation)) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
    return overlong || no_character ? 0 : size;
}

char32_t code_of(std::string_view character) {
    const unsigned lead_bits = character.size() == 1 ? 0x7FU : 0x7FU >> character.size();
    char32_t code = static_cast<unsigned char>(character.front()) & lead_bits;
    for (const char byte : character.substr(1)) {
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    return code;
}

std::string printable(std::string_view text) {
    return spelled_out(text, false);
}

std::string log_entry(std::string_view text) {
    return spelled_out(text, true);
}

void print_log(std::string_view text) {
    const std::string line = log_entry(text) + '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace troupe::base
