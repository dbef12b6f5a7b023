#include <troupe/ext/fonts.hpp>

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <set>

namespace troupe::ext {
namespace {

std::string read_tag(std::istream& in) {
    std::string tag(4, '\0');
    in.read(tag.data(), 4);
    return tag;
}

std::uint64_t read_big_endian(std::istream& in, int bytes) {
    std::uint64_t number = 0;
    for (int index = 0; index < bytes; ++index) {
        number = number << 8U | static_cast<std::uint8_t>(in.get());
    }
    return number;
}

/// Reads past the signature of the file's first font, and says whether there is one.
bool enter_font(std::istream& in) {
    std::string signature = read_tag(in);
    if (signature == "ttcf") {
        in.ignore(8);
        in.seekg(static_cast<std::streamoff>(read_big_endian(in, 4)));
        signature = read_tag(in);
    }
    return signature == std::string_view{"\0\1\0\0", 4} || signature == "OTTO" ||
           signature == "true";
}

std::set<std::string> read_tables(std::istream& in, const std::string& path, std::uintmax_t size) {
    std::set<std::string> tables;
    const std::uint64_t count = read_big_endian(in, 2);
    in.ignore(6);
    for (std::uint64_t index = 0; index < count; ++index) {
        tables.insert(read_tag(in));
        in.ignore(4);
        const std::uint64_t offset = read_big_endian(in, 4);
        const std::uint64_t length = read_big_endian(in, 4);
        if (!in || offset + length > size) {
            throw Error{"the font " + path + " is cut short; copy it again"};
        }
    }
    return tables;
}

}  // namespace

std::uint64_t check_font(const std::string& path) {
    const std::filesystem::path file = path_of(path);
    // Only a regular file has a size, so a pipe is refused before opening it could block.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    std::ifstream in;
    if (!error) {
        in.open(file, std::ios::binary);
    }
    if (!in.is_open()) {
        throw Error{"the font " + path + " is not a file that can be read"};
    }
    if (!enter_font(in)) {
        throw Error{path + " is not a font; use a TrueType or OpenType file (.ttf, .otf or .ttc)"};
    }
    const std::set<std::string> tables = read_tables(in, path, size);
    const auto has = [&tables](auto... tags) { return (tables.contains(tags) && ...); };
    if (!has("cmap", "head", "hhea", "hmtx") || !(has("glyf", "loca") || has("CFF "))) {
        throw Error{"the font " + path + " has no TrueType or CFF outlines to draw letters with"};
    }
    return size + std::filesystem::last_write_time(file, error).time_since_epoch().count();
}

}  // namespace troupe::ext
