#pragma once

// The parts of the lexer that serve code which works on JSON as text.

#include <cstddef>
#include <string_view>

namespace troupe::json {

/// The size of the comment at the start of the text, or 0 if no whole comment is there. A "//"
/// comment ends before its line break.
std::size_t comment_size(std::string_view text);
/// The text after the white space and comments at its start.
std::string_view skip_blanks(std::string_view text);
/// The text up to its first line feed that is not in a comment.
std::string_view first_line(std::string_view text);
/// The string, number or word at the start of text that has been parsed before.
std::string_view first_scalar(std::string_view text);

}  // namespace troupe::json
