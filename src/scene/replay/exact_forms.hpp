#pragma once

// How a recording writes the values that an input file cannot: an actor that has no path, a ticket,
// text that is not UTF-8, and a map with such a key. Each is an object with one key: "$actor",
// "$ticket", "$bytes" or "$pairs".

#include "read/blueprint.hpp"
#include "scene/json.hpp"

#include <functional>

namespace troupe::scene {

/// Returns nothing for a value that needs no exact form. An `untyped` actor needs an exact form
/// even if it has a path.
std::optional<Value> exact_form(const Value& value, bool untyped);
bool holds_exact_form(Json json);

/// For a map with a key that JSON cannot hold: its entries as pairs, with `spell` applied to each
/// key. Nothing for any other map.
std::optional<Value::List> as_pairs(const Value::Map& map, Value (*spell)(const std::string& key));
/// The inverse of `as_pairs`. Throws `Error` if the value is not a list of pairs.
Value::Map from_pairs(const Value& pairs, const std::function<Value(const Value& key)>& read);

/// The value that a recorded field had, checked. Throws `Error`.
Value from_exact_forms(World& world, const Assignment& recorded);

}  // namespace troupe::scene
