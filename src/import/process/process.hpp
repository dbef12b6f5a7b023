#pragma once

// The importer's side of assets/importer_protocol.hpp.

#include <cstdint>
#include <cstdio>

namespace troupe::import {

/// From now on the process ends with the one that started it, or a little after `seconds`, and
/// cannot allocate more than `bytes`.
void limit_process(std::uint64_t seconds, std::uint64_t bytes);

/// Null if nobody listens.
[[nodiscard]] std::FILE* open_progress();

/// Gives the only way to standard output; what a library prints there goes to standard error.
/// Null if there is none.
[[nodiscard]] std::FILE* take_standard_output();

}  // namespace troupe::import
