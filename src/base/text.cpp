#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstdio>

namespace troupe::base {
namespace {

std::string escaped(std::string_view text, bool keeps_layout) {
    std::string result;
    while (!text.empty()) {
        const auto [code, size, valid] = first_character(text);
        const std::string_view first = text.substr(0, valid ? size : 1);
        text.remove_prefix(first.size());
        if (first == "\n") {
            result += !keeps_layout ? "\\n" : text.empty() || text[0] == ' ' ? "\n" : "\n  ";
        } else if (valid && (!is_control(code) || (keeps_layout && first == "\t"))) {
            result += first;
        } else if (first.size() > 1) {
            result += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(first[0]));
        }
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) {
    return escaped(text, false);
}

std::string log_entry(std::string_view text) {
    return escaped(text, true);
}

void print_log(std::string_view text) {
    const std::string line = log_entry(text) + '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace troupe::base
