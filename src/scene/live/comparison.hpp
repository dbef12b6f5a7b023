#pragma once

// Compares what two readings of the same files say. Where it is said does not count.

#include "read/blueprint.hpp"

namespace troupe::scene {

/// By where they are written.
bool same(const StoredPrefab& a, const StoredPrefab& b);
bool same(const Value& a, const Value& b);
bool same(const Wire& a, const Wire& b);
bool same(const Binding& a, const Binding& b);
bool same(const core::Tags& a, const core::Tags& b);

bool same_values(const Blueprint& a, const Blueprint& b);
bool same_wires(const Blueprint& a, const Blueprint& b);
bool same_bindings(const Blueprint& a, const Blueprint& b);
/// All but the name, the lane and the children.
bool same(const Blueprint& a, const Blueprint& b);

/// Sums up what `same` compares of behaviours, values and tags, and the children's names.
std::size_t signature_of(const Blueprint& blueprint);

/// What sets that field, or the one of its name in a related type. Null if nothing does.
const Assignment* assignment_to(const std::vector<Assignment>& all, const core::Type& type,
                                const meta::Field& field);

}  // namespace troupe::scene
