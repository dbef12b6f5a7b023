#include "json/source.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "json/blanks.hpp"
#include "lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::json {

namespace {

constexpr std::size_t milestone_bytes = 4096;
constexpr std::size_t excerpt_reach = 80;

bool takes_a_column(char byte) {
    return byte != '\r' && !base::is_continuation(byte);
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
    // Comments are left blank. They can be told from strings only from the start of a line.
    std::size_t piece_end = from == 0 || text[from - 1] == '\n' ? from : to;
    bool in_comment = false;
    for (std::size_t at = from; at < to;) {
        if (at >= piece_end) {
            piece_end = at + piece_size(text.substr(at));
            in_comment = comment_size(text.substr(at)) > 0;
        }
        const auto [code, size, valid] = base::first_character(text.substr(at));
        if (takes_a_column(text[at])) {
            line += in_comment               ? " "
                    : !valid                 ? "?"
                    : base::is_control(code) ? " "
                                             : text.substr(at, size);
            caret += at < offset ? " " : "";
        }
        at += size;
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line.empty() ? line : fmt::format("{}\n{}^", line, caret);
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
    : file_{std::move(file)}, text_{std::move(text)} {}

Location SourceText::locate(std::uint32_t offset) const {
    std::call_once(has_milestones_, [this] {
        Position position;
        for (std::size_t at = 0; at <= text_.size(); at += milestone_bytes) {
            milestones_.push_back(position);
            position.advance(text().substr(at, milestone_bytes));
        }
    });
    const std::size_t beyond = offset % milestone_bytes;
    Position position = milestones_[offset / milestone_bytes];
    position.advance(text().substr(offset - beyond, beyond));
    return {position.line, position.column, excerpt(text_, offset)};
}

}  // namespace troupe::json
