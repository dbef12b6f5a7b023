#include "read/source_text.hpp"

#include <troupe/ext/text.hpp>

#include "read/file_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace troupe::scene {
namespace {

/// A carriage return that ends a line by itself becomes a line feed, so no offset changes.
void mend_lone_returns(std::string& text) {
    for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n' && text[at + 1] != '\r') {
            text[at] = '\n';
        }
    }
}

void check_size(std::uint64_t size, const Limits& limits) {
    const std::uint64_t limit = std::min<std::uint64_t>(limits.file_bytes, Place::whole_file - 1);
    if (size > limit) {
        throw Error{fmt::format("the file is over the file size limit of {} bytes", limit)};
    }
}

std::string read_bytes(const std::filesystem::path& path, const Limits& limits) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) {
        throw Error{"this is a folder; name a file in it"};
    }
    std::ifstream in{path, std::ios::binary};
    if (!in) {
        throw Error{"cannot open the file: " + std::generic_category().message(errno)};
    }
    std::string bytes;
    if (const auto size = std::filesystem::file_size(path, unknown); !unknown) {
        check_size(size, limits);
        bytes.reserve(size);
    }
    std::string block(std::size_t{1} << 16U, '\0');
    while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
        check_size(bytes.size() + in.gcount(), limits);
        bytes.append(block, 0, in.gcount());
    }
    if (in.bad()) {
        throw Error{"cannot read the file to its end"};
    }
    return bytes;
}

}  // namespace

Place place_of_file(const std::string& file) {
    return {std::make_shared<SourceText>(file, "")};
}

Source read_source(const std::string& file, const Limits& limits) {
    return source_of(file, read_bytes(path_of(file), limits), limits);
}

Source source_of(const std::string& file, std::string bytes, const Limits& limits) {
    std::string text;
    try {
        text = ext::decode_text(std::move(bytes));
    } catch (const Error& error) {
        throw json::PlacedError{{place_of_file(file).source, 0}, error.what()};
    }
    mend_lone_returns(text);
    check_size(text.size(), limits);
    return std::make_shared<SourceText>(file, std::move(text));
}

}  // namespace troupe::scene
