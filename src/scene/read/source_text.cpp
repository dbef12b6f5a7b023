#include "scene/source_text.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/text.hpp>
#include "scene/file_paths.hpp"

#include <fmt/core.h>

#include <algorithm>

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

std::uint64_t size_limit(const Limits& limits) {
    return std::min<std::uint64_t>(limits.file_bytes, Place::whole_file - 1);
}

void check_size(std::uint64_t size, const Limits& limits) {
    const std::uint64_t limit = size_limit(limits);
    if (size > limit) {
        throw Error{fmt::format("the file is over the file size limit of {} bytes", limit)};
    }
}

std::string read_bytes(const std::filesystem::path& path, const Limits& limits) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) {
        throw Error{"this is a folder; name a file in it"};
    }
    if (const auto size = std::filesystem::file_size(path, unknown); !unknown) {
        check_size(size, limits);
    }
    std::string bytes;
    try {
        // A pipe has no size, so one byte past the limit shows that it is too long.
        bytes = ext::read_file(path, {.max_bytes = size_limit(limits) + 1, .allow_pipes = true});
    } catch (const ext::FileError& error) {
        throw Error{"cannot open the file: " + error.code().message()};
    }
    check_size(bytes.size(), limits);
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
