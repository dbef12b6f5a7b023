#pragma once

#include <troupe/core/value.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace troupe::json {

/// Bytes that are not UTF-8 become U+FFFD.
void append_json_text(std::string& out, std::string_view text);

/// Numbers take the shortest form that reads back exactly, in any locale. Those that JSON lacks are
/// the strings "NaN", "Infinity" and "-Infinity". An actor is its path, or null if it is dead.
void append_json(std::string& out, const Value& value);

/// How a file that a person edits lays its text out.
struct TextStyle {
    /// Empty for a file on one line.
    std::string newline = "\n";
    std::string indent = "  ";
    /// After a colon or a comma, and inside braces.
    std::string space = " ";
    std::string padding = " ";
    /// Every key has a line of its own.
    bool expanded = false;
};

/// The style that the start of a text has.
[[nodiscard]] TextStyle style_of(std::string_view text);

/// The value as a person would write it: with \n and not \u000a, and 100000 and not 1e+05. Lines
/// after the first are indented by their depth in the value alone. Throws `Error` for a number that
/// is not finite.
[[nodiscard]] std::string write_json(const Value& value, const TextStyle& style = {});

/// The items of a value that is written as a list, which a vector is too.
[[nodiscard]] std::optional<Value::List> items_of(const Value& value);

}  // namespace troupe::json
