#include "import/text_encoding.hpp"

#include <troupe/core/error.hpp>

#include <iconv.h>
#include <strings.h>

#include <algorithm>
#include <array>

namespace troupe::import {
namespace {

bool is_text(const std::filesystem::path& file) {
    return std::ranges::any_of(
        std::array{".dae", ".gltf", ".mtl", ".obj"},
        [&](const char* ending) { return strcasecmp(file.extension().c_str(), ending) == 0; });
}

std::string from_utf16(const std::filesystem::path& file, std::string& bytes) {
    std::string text(bytes.size() / 2 * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw Error{file.filename().string() + " starts as UTF-16, but does not go on so"};
    }
    text.resize(text.size() - room);
    return text;
}

}  // namespace

std::string normalise_encoding(const std::filesystem::path& file, std::string bytes) {
    if (!is_text(file)) {
        return bytes;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return from_utf16(file, bytes);
    }
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; bytes.starts_with(mark)) {
        bytes.erase(0, mark.size());
    }
    return bytes;
}

}  // namespace troupe::import
