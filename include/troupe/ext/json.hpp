#pragma once

#include <troupe/core/value.hpp>

#include <string>

namespace troupe::ext {

/// The value in a JSON text, such as a model's `prefab`. Throws `Error` if the text is not JSON.
[[nodiscard]] TROUPE_API Value parse_json(std::string text);

}  // namespace troupe::ext
