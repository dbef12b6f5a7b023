#pragma once

#include <string_view>

namespace troupe::editor {

/// Evaluates the text typed into a number field: numbers with a decimal point or comma, + - * / and
/// brackets. Throws `Error` for anything else, and for a result that is not finite.
[[nodiscard]] double evaluate(std::string_view typed);

}  // namespace troupe::editor
