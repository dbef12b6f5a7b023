#include "document/encoding.hpp"

#include <troupe/core/error.hpp>

#include <boost/locale/encoding_utf.hpp>

namespace troupe::editor {
namespace {

namespace conv = boost::locale::conv;

constexpr std::string_view mark = "\xEF\xBB\xBF";

Encoding::Form form_of(std::string_view bytes) {
    using enum Encoding::Form;
    if (bytes.size() < 2) {
        return utf8;
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) {
        return utf16_big;
    }
    return bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0) ? utf16_little : utf8;
}

std::string from_utf16(std::string_view bytes, bool big) {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const unsigned high = static_cast<unsigned char>(bytes[at + (big ? 0 : 1)]);
        const unsigned low = static_cast<unsigned char>(bytes[at + (big ? 1 : 0)]);
        units += static_cast<char16_t>(high << 8U | low);
    }
    std::string text = to_utf8(units);
    if (bytes.size() % 2 != 0 || conv::utf_to_utf<char16_t>(text) != units) {
        throw Error{"the file is damaged UTF-16"};
    }
    return text;
}

}  // namespace

std::string to_utf8(const std::u16string& units) {
    return conv::utf_to_utf<char>(units);
}

Decoded decode(std::string_view bytes) {
    Decoded result{.text = {}, .encoding = {form_of(bytes)}};
    const Encoding::Form form = result.encoding.form;
    result.text = form == Encoding::Form::utf8
                      ? std::string{bytes}
                      : from_utf16(bytes, form == Encoding::Form::utf16_big);
    std::size_t& marks = result.encoding.byte_order_marks;
    while (result.text.compare(marks * mark.size(), mark.size(), mark) == 0) {
        ++marks;
    }
    result.text.erase(0, marks * mark.size());
    return result;
}

std::string encode(std::string_view text, Encoding encoding) {
    std::string marked;
    for (std::size_t count = 0; count < encoding.byte_order_marks; ++count) {
        marked += mark;
    }
    marked += text;
    if (encoding.form == Encoding::Form::utf8) {
        return marked;
    }
    const bool big = encoding.form == Encoding::Form::utf16_big;
    std::string bytes;
    for (const unsigned unit : conv::utf_to_utf<char16_t>(marked)) {
        bytes += static_cast<char>(big ? unit >> 8U : unit & 0xFFU);
        bytes += static_cast<char>(big ? unit & 0xFFU : unit >> 8U);
    }
    return bytes;
}

}  // namespace troupe::editor
