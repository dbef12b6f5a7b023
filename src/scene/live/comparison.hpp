#pragma once

// Compares the contents of two readings of the same files. Positions in the files are ignored.

#include "read/blueprint.hpp"

namespace troupe::scene {

/// Prefabs are the same if they come from the same file and, within a group, have the same name.
bool same(const StoredPrefab& a, const StoredPrefab& b);
bool same(const Value& a, const Value& b);
bool same(const Wire& a, const Wire& b);
bool same(const Binding& a, const Binding& b);
bool same(const core::Tags& a, const core::Tags& b);

bool same_values(const Blueprint& a, const Blueprint& b);
bool same_wires(const Blueprint& a, const Blueprint& b);
bool same_bindings(const Blueprint& a, const Blueprint& b);
/// Compares everything except the name, the lane and the children.
bool same(const Blueprint& a, const Blueprint& b);

/// A hash of the behaviours, values and tags that `same` compares, and of the children's names.
std::size_t signature_of(const Blueprint& blueprint);

/// The assignment to that field, or to the field of that name in a related type. Null if none.
const Assignment* assignment_to(const std::vector<Assignment>& all, const core::Type& type,
                                const meta::Field& field);

}  // namespace troupe::scene
