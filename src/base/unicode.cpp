#include "base/unicode.hpp"

#include <troupe/core/error.hpp>

#include <boost/algorithm/hex.hpp>

namespace troupe::base {
namespace {

void append(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (unsigned left = tail; left-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    constexpr const char* damaged = "the file starts as UTF-16 but is damaged; save it as UTF-8";
    const auto take = [&]() -> char32_t {
        if (bytes.size() < 2) {
            throw Error{damaged};
        }
        const unsigned high = static_cast<unsigned char>(bytes[big_endian ? 0 : 1]);
        const unsigned low = static_cast<unsigned char>(bytes[big_endian ? 1 : 0]);
        bytes.remove_prefix(2);
        return high << 8U | low;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    while (!bytes.empty()) {
        char32_t code = take();
        if (code >= 0xD800 && code < 0xE000) {
            const char32_t low = take();
            if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
                throw Error{damaged};
            }
            code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        append(text, code);
    }
    return text;
}

}  // namespace

std::string to_utf8(std::string bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        throw Error{"the file is UTF-32; save it as UTF-8"};
    }
    if (bytes.size() >= 2) {
        const bool big_endian = bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0);
        if (big_endian || bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) {
            bytes = from_utf16(bytes, big_endian);
        }
    }
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (std::string_view{bytes}.substr(start).starts_with(mark)) {
        start += mark.size();
    }
    bytes.erase(0, start);
    return bytes;
}

bool is_utf8(std::string_view text) {
    while (!text.empty() && character_size(text) > 0) {
        text.remove_prefix(character_size(text));
    }
    return text.empty();
}

std::string to_hexadecimal(std::string_view bytes) {
    std::string digits;
    boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(digits));
    return digits;
}

std::string from_hexadecimal(const std::string& digits) {
    try {
        return boost::algorithm::unhex(digits);
    } catch (const boost::algorithm::hex_decode_error&) {
        throw Error{R"("bytes" must be pairs of hexadecimal digits)"};
    }
}

}  // namespace troupe::base
