#pragma once

// What `@report` accepts. `troupe check` asks the same.

#include <troupe/core/value.hpp>

#include <optional>
#include <string>

namespace troupe::report {

[[nodiscard]] inline bool is_row(const Value& row) {
    return std::holds_alternative<Value::Map>(row.data());
}

/// Why rows cannot be added to that file, or nothing if they can.
[[nodiscard]] std::optional<std::string> objection_to_appending(const std::string& file);

}  // namespace troupe::report
