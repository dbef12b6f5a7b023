#include "source/tidy_files.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/text.hpp>

#include <assimp/material.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <regex>
#include <sstream>
#include <utility>

namespace troupe::import {
namespace {

/// Converts text to UTF-8, but only if it has a byte-order mark. A binary PLY or FBX file starts
/// with an ASCII word, so it passes through unchanged.
std::string model_text(std::string bytes) {
    return ext::decode_text(std::move(bytes), ext::StrayUnits::replace);
}

/// Assimp does not count `.5` as a number.
std::string with_leading_zeros(std::string_view obj) {
    std::string result;
    result.reserve(obj.size());
    char first = 0;
    char previous = '\n';
    for (const char c : obj) {
        first = previous == '\n' ? c : first;
        if (first == 'v' && c == '.' && (previous == ' ' || previous == '\t')) {
            result += '0';
        }
        result += previous = c;
    }
    return result;
}

/// Gives white to vertices without a colour. If only some vertices have colours, Assimp assigns
/// those colours to the first vertices.
std::string with_every_color(std::string obj) {
    std::string padded;
    bool has_colors = false;
    std::istringstream lines{obj};
    for (std::string line; std::getline(lines, line); padded += line + '\n') {
        if (line.starts_with("v ") || line.starts_with("v\t")) {
            line.erase(std::min(line.find('#'), line.size()));
            std::istringstream words{line};
            const auto count = std::distance(std::istream_iterator<std::string>{words}, {});
            has_colors = has_colors || count == 7;
            line += count == 4 ? " 1 1 1" : "";
        }
    }
    return has_colors ? std::move(padded) : std::move(obj);
}

/// A binary STL header may hold anything, even "solid", so only the file's size distinguishes
/// binary from text.
std::string tidied_stl(std::string bytes) {
    constexpr std::size_t header_size = 80;
    constexpr std::size_t triangle_size = 50;
    constexpr std::size_t most_padding = 4096;
    std::uint32_t triangles = 0;
    if (bytes.size() >= header_size + sizeof triangles) {
        std::memcpy(&triangles, &bytes[header_size], sizeof triangles);
        const std::size_t size = header_size + sizeof triangles + (triangles * triangle_size);
        if (size <= bytes.size() && bytes.size() - size < most_padding) {
            return bytes.erase(size).replace(0, header_size, header_size, '\0');
        }
    }
    constexpr const char* neither =
        "it is not STL text, and its size is not what its count of triangles needs";
    try {
        bytes = model_text(std::move(bytes));
    } catch (const Error&) {
        throw Error{neither};
    }
    const std::string start = ext::lower_case(bytes.substr(0, most_padding));
    if (start.find("facet") == std::string::npos && start.find("endsolid") == std::string::npos) {
        throw Error{neither};
    }
    return bytes;
}

/// Photogrammetry tools such as PMVS call a vertex's colours "diffuse_red" and so on, which Assimp
/// reads only in a material.
void rename_diffuse_colors(std::string& ply) {
    const std::string_view header = std::string_view{ply}.substr(0, ply.find("end_header"));
    const std::size_t start = std::min(header.find("element vertex"), header.size());
    const std::string properties{header.substr(start, header.find("\nelement", start) - start)};
    if (properties.find(" red") == std::string::npos) {
        ply.replace(start, properties.size(),
                    std::regex_replace(properties, std::regex{" diffuse_"}, " "));
    }
}

/// Assimp drops a 0x0A byte that follows the header, unless the header's last line ends in CR LF.
std::string tidied_ply(std::string bytes) {
    constexpr std::string_view last_line = "\nend_header\n";
    bytes = model_text(std::move(bytes));
    rename_diffuse_colors(bytes);
    const std::size_t end = bytes.find(last_line);
    if (end != std::string::npos && bytes.rfind("format binary", end) != std::string::npos) {
        bytes.insert(end + last_line.size() - 1, 1, '\r');
    }
    return bytes;
}

}  // namespace

// Assimp skips indented lines, and does not recognise a bare carriage return as a line ending.
std::string with_plain_lines(std::string text) {
    text = model_text(std::move(text));
    bool at_start = true;
    std::size_t kept = 0;
    for (const char c : text) {
        const bool ends_line = c == '\n' || c == '\r';
        if (!at_start || (!ends_line && c != ' ' && c != '\t')) {
            text[kept++] = ends_line ? '\n' : c;
            at_start = ends_line;
        }
    }
    text.resize(kept);
    text += '\n';
    return text;
}

std::string with_default_materials(const std::string& obj) {
    std::string result;
    bool inherits = false;
    bool any_used = false;
    std::istringstream lines{obj};
    for (std::string line; std::getline(lines, line); result += line + '\n') {
        if (line.starts_with("o ") || line.starts_with("usemtl")) {
            inherits = line.starts_with("o ") && any_used;
            any_used = any_used || line.starts_with("usemtl");
        } else if (line.starts_with("f ") && std::exchange(inherits, false)) {
            result += "usemtl " AI_DEFAULT_MATERIAL_NAME "\n";
        }
    }
    return result;
}

std::string tidied(const std::filesystem::path& file, std::string bytes) {
    const std::string ending = ext::lower_case(ext::name_of(file.extension()));
    if (ending == ".obj") {
        return with_every_color(with_leading_zeros(with_plain_lines(std::move(bytes))));
    }
    if (ending == ".stl") {
        return tidied_stl(std::move(bytes));
    }
    if (ending == ".ply") {
        return tidied_ply(std::move(bytes));
    }
    return ending == ".fbx" || ending == ".gltf" ? model_text(std::move(bytes)) : std::move(bytes);
}

}  // namespace troupe::import
