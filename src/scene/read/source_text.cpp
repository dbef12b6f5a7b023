#include "read/source_text.hpp"

#include <troupe/ext/files.hpp>

#include "base/unicode.hpp"
#include "read/file_paths.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {
namespace {

constexpr std::size_t milestone_bytes = 4096;
constexpr std::size_t excerpt_reach = 80;

bool takes_a_column(char byte) {
    return byte != '\r' && !base::is_continuation(byte);
}

std::size_t end_of_string(std::string_view text, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

/// Gives `slash` itself if no whole comment starts there.
std::size_t end_of_comment(std::string_view text, std::size_t slash) {
    const std::string_view opening = text.substr(slash, 2);
    if (opening == "//") {
        return std::min(text.find('\n', slash), text.size());
    }
    const std::size_t closing = opening == "/*" ? text.find("*/", slash + 2) : std::string::npos;
    return closing == std::string::npos ? slash : closing + 2;
}

void mend_lone_returns(std::string& text) {
    for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n' && text[at + 1] != '\r') {
            text[at] = '\n';
        }
    }
}

void blank(std::string& text, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < to; ++at) {
        if (text[at] != '\n' && text[at] != '\0') {
            // A return is white space that takes no column, so columns stay as they were.
            text[at] = takes_a_column(text[at]) ? ' ' : '\r';
        }
    }
}

void blank_extras(std::string& text) {
    char previous = '[';
    std::size_t comma = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
            continue;
        }
        if (byte == '/') {
            const std::size_t end = end_of_comment(text, at);
            if (end == at && text[at + 1] == '*') {
                return;
            }
            if (end != at) {
                blank(text, at, end);
                at = end - 1;
                continue;
            }
        }
        if ((byte == ']' || byte == '}') && comma != 0) {
            text[comma] = ' ';
        }
        const bool after_value = previous != '[' && previous != '{' && previous != ',';
        comma = byte == ',' && after_value ? at : 0;
        previous = byte;
        if (byte == '"') {
            at = end_of_string(text, at);
        }
    }
}

std::string excerpt(std::string_view text, std::size_t offset) {
    std::size_t from = offset;
    while (from > 0 && text[from - 1] != '\n' && offset - from < excerpt_reach) {
        --from;
    }
    std::size_t to = offset;
    while (to < text.size() && text[to] != '\n' && to - offset < excerpt_reach) {
        ++to;
    }
    std::string line;
    std::string caret;
    for (std::size_t at = from; at < to;) {
        const std::size_t size = base::character_size(text.substr(at));
        if (takes_a_column(text[at])) {
            const bool control = size > 0 && base::is_control(base::code_of(text.substr(at, size)));
            line += size == 0 ? "?" : control ? " " : text.substr(at, size);
            caret += at < offset ? " " : "";
        }
        at += std::max<std::size_t>(size, 1);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line.empty() ? line : fmt::format("{}\n{}^", line, caret);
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

void SourceText::Position::advance(std::string_view over) {
    if (const std::size_t last = over.rfind('\n'); last != std::string_view::npos) {
        for (std::size_t at = over.find('\n'); at <= last; at = over.find('\n', at + 1)) {
            ++line;
        }
        column = 1;
        over.remove_prefix(last + 1);
    }
    column += std::ranges::count_if(over, [](char byte) { return takes_a_column(byte); });
}

SourceText::SourceText(std::string file, std::string text)
    : file_{std::move(file)}, text_{std::move(text)} {
    mend_lone_returns(text_);
    blank_extras(text_);
    Position position;
    for (std::size_t at = 0; at <= text_.size(); at += milestone_bytes) {
        milestones_.push_back(position);
        position.advance(std::string_view{text_}.substr(at, milestone_bytes));
    }
}

void SourceText::locate(std::uint32_t offset, Fault& fault) const {
    const std::size_t beyond = offset % milestone_bytes;
    Position position = milestones_[offset / milestone_bytes];
    position.advance(text().substr(offset - beyond, beyond));
    fault.line = position.line;
    fault.column = position.column;
    fault.excerpt = excerpt(text_, offset);
}

Place place_of_file(const std::string& file) {
    return {std::make_shared<SourceText>(file, "")};
}

Source read_source(const std::string& file, const Limits& limits) {
    return source_of(file, read_bytes(path_of(file), limits), limits);
}

Source source_of(const std::string& file, std::string bytes, const Limits& limits) {
    std::string text = base::to_utf8(std::move(bytes));
    check_size(text.size(), limits);
    return std::make_shared<SourceText>(file, std::move(text));
}

}  // namespace troupe::scene
