#pragma once

// How a recording writes the values that an input file cannot: an actor that has no path, a ticket,
// and text that is not UTF-8. Each is an object with one key: "$actor", "$ticket" or "$bytes".

#include "scene/blueprint.hpp"
#include "scene/json.hpp"

namespace troupe::detail {

/// Nothing for a value that needs none. An `untyped` actor needs one even if it has a path.
std::optional<Value> exact_form(const Value& value, bool untyped);
bool holds_exact_form(Json json);

/// The value that a recorded field had, checked. Throws `Error`.
Value from_exact_forms(World& world, const Assignment& recorded);

}  // namespace troupe::detail
