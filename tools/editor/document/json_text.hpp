#pragma once

// Reads and writes the pieces of JSON text, with comments. Reading throws `Error` where the text is
// not sound; what is wrong with it, and where, is for the scene's loader to say.

#include <troupe/core/value.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor {

/// How a file lays its text out.
struct TextStyle {
    TextStyle() = default;
    explicit TextStyle(std::string_view text);

    /// Empty for a file on one line.
    std::string newline = "\n";
    std::string indent = "  ";
    /// After a colon or a comma, and inside braces.
    std::string space = " ";
    std::string padding = " ";
    /// Every key has a line of its own.
    bool expanded = false;
};

[[noreturn]] void refuse_unsound();

/// These take that much off the front of `text`, and give it.
std::string_view take(std::string_view& text, std::size_t count);
std::string_view take_blanks(std::string_view& text);
std::string_view take_value(std::string_view& text);
/// Comments that end the line, if there are any.
std::string_view take_remark(std::string_view& text);

/// The text of a string with its quotes; empty for any other value.
[[nodiscard]] std::string unquoted(std::string_view json);
/// The text of a member of an object, without parsing the rest.
[[nodiscard]] std::string_view member_in(std::string_view object, std::string_view key);
[[nodiscard]] Value read_json(std::string_view json);
/// Lines after the first are not indented beyond their depth in the value.
[[nodiscard]] std::string write_json(const Value& value, const TextStyle& style = {});

/// The items of a list or a vector.
[[nodiscard]] std::optional<Value::List> items_of(const Value& value);

}  // namespace troupe::editor
