#pragma once

#include <optional>
#include <utility>

namespace troupe::renderer {

/// The value, which is made from the arguments on first use.
template <class Value, class... Arguments>
Value& made(std::optional<Value>& value, Arguments&&... arguments) {
    return value ? *value : value.emplace(std::forward<Arguments>(arguments)...);
}

}  // namespace troupe::renderer
