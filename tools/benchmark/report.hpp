#pragma once

#include "result.hpp"

#include <span>

namespace troupe::benchmark {

/// Formats a line for each subject, with its ratio to Troupe and whether that meets the target.
std::string table_of(const Result& result);

/// The same workload at two sizes, with the factor by which each subject's figure grew.
std::string growth_of(const Result& small, const Result& large);

/// `{"workload": {"subject": value}}`. Absent peers are left out.
std::string json_of(std::span<const Result> results);

}  // namespace troupe::benchmark
