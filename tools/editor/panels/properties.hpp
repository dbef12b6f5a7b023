#pragma once

#include "panels/slot.hpp"
#include "session.hpp"

namespace troupe::editor {

/// A property's value as the file writes it or, if the file does not, as the actor inherits it.
/// Empty if the actor has no such behaviour, unless the property is well known and so would add it.
[[nodiscard]] std::optional<Value> value_to_edit(const Session& session, const std::string& actor,
                                                 const std::string& key);

[[nodiscard]] bool differ_in(const Session& session, const std::vector<std::string>& actors,
                             const std::string& key);

/// Sets the property of those actors that have it. `shown` is the value that the user has changed:
/// if only a part of a vector or some entries of a map differ from it, only those are set. Returns
/// the actors' paths, which change if an unnamed actor has had to be given a name.
std::vector<std::string> set_for_all(const Session& session, Document& document,
                                     std::vector<std::string> actors, const std::string& key,
                                     const Value& shown, const ValueFactory& make);

}  // namespace troupe::editor
