#pragma once

// Lua searches for a pattern in C, where no hook runs, and a short pattern can take years. So each
// search is first made here, step for step, against the budget.

#include "budget.hpp"

namespace troupe::script {

enum class Matches : std::uint8_t { first, all };

/// Charges the budget for each step that Lua will take to search `subject` from `start`, and
/// returns the number of matches. With `anchors`, a leading "^" anchors the pattern.
std::size_t charge_for_search(Budget& budget, std::string_view subject, std::size_t start,
                              std::string_view pattern, Matches wanted, bool anchors);

}  // namespace troupe::script
