#include "base/unicode.hpp"

#include <troupe/core/error.hpp>

#include <boost/algorithm/hex.hpp>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cstring>

namespace troupe::base {
namespace {

namespace conv = boost::locale::conv;
namespace utf = boost::locale::utf;
using boost::endian::order;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr const char* damaged_utf16 = "the file starts as UTF-16 but is damaged; save it as UTF-8";

template <class Unit>
Character first_of(std::basic_string_view<Unit> text) {
    using Traits = utf::utf_traits<Unit>;
    auto end = text.begin();
    const utf::code_point code = Traits::decode(end, text.end());
    const bool valid = code != utf::illegal && code != utf::incomplete;
    // The decoder has also taken the unit that broke the sequence.
    end = valid ? end : std::find_if(text.begin() + 1, end, Traits::is_lead);
    return {valid ? static_cast<char32_t>(code) : U'\uFFFD',
            static_cast<std::size_t>(end - text.begin()), valid};
}

template <class Unit>
std::string with_replacements(std::basic_string_view<Unit> units) {
    std::string text;
    text.reserve(units.size());
    while (!units.empty()) {
        const Character character = first_of(units);
        utf::utf_traits<char>::encode(character.code, std::back_inserter(text));
        units.remove_prefix(character.size);
    }
    return text;
}

/// Goes from the file's byte order to the machine's, or back.
void reorder(std::u16string& units, Encoding encoding) {
    const order in_file = encoding == Encoding::utf16_big ? order::big : order::little;
    for (char16_t& unit : units) {
        unit = boost::endian::conditional_reverse(std::uint16_t{unit}, in_file, order::native);
    }
}

std::u16string units_of(std::string_view bytes, Encoding encoding) {
    if (bytes.size() % 2 != 0) {
        throw Error{damaged_utf16};
    }
    std::u16string units(bytes.size() / 2, u'\0');
    std::memcpy(units.data(), bytes.data(), bytes.size());
    reorder(units, encoding);
    return units;
}

}  // namespace

Character first_character(std::string_view text) {
    return first_of(text);
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_of(text);
        if (!character.valid) {
            return false;
        }
        text.remove_prefix(character.size);
    }
    return true;
}

std::string to_utf8(char32_t character) {
    return conv::utf_to_utf<char>(&character, &character + 1);
}

std::string from_utf16(std::u16string_view units) {
    try {
        return conv::utf_to_utf<char>(units.data(), units.data() + units.size(), conv::stop);
    } catch (const conv::conversion_error&) {
        throw Error{damaged_utf16};
    }
}

Encoding encoding_of(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE")   ? Encoding::utf16_little
           : bytes.starts_with("\xFE\xFF") ? Encoding::utf16_big
           : bytes.starts_with(utf8_mark)  ? Encoding::marked_utf8
                                           : Encoding::utf8;
}

std::string encode_text(std::string_view text, Encoding encoding) {
    std::string marked = std::string{encoding == Encoding::utf8 ? "" : utf8_mark}.append(text);
    if (encoding == Encoding::utf8 || encoding == Encoding::marked_utf8) {
        return marked;
    }
    std::u16string units = conv::utf_to_utf<char16_t>(marked);
    reorder(units, encoding);
    return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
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

namespace troupe::ext {

std::string decode_text(std::string bytes, StrayUnits strays) {
    using namespace std::string_view_literals;
    using enum base::Encoding;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        throw Error{"the file is UTF-32; save it as UTF-8"};
    }
    if (bytes.substr(0, 2).find('\0') != std::string::npos) {
        throw Error{
            "the file starts with a NUL byte, so it is UTF-16 or UTF-32 without a byte-order "
            "mark, or is not text; save it as UTF-8"};
    }
    if (const base::Encoding encoding = base::encoding_of(bytes);
        encoding == utf16_little || encoding == utf16_big) {
        const std::u16string units = base::units_of(bytes, encoding);
        bytes = strays == StrayUnits::refuse ? base::from_utf16(units)
                                             : base::with_replacements<char16_t>(units);
    }
    // A program that did not know of the first mark may have put another before it.
    std::size_t start = 0;
    while (std::string_view{bytes}.substr(start).starts_with(base::utf8_mark)) {
        start += base::utf8_mark.size();
    }
    bytes.erase(0, start);
    return bytes;
}

std::string valid_utf8(std::string_view text) {
    return base::with_replacements(text);
}

}  // namespace troupe::ext
