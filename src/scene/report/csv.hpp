#pragma once

// Adds rows to a CSV file, as RFC 4180 has it, or as a spreadsheet has saved it since.

#include "os/locked_file.hpp"

#include <troupe/core/value.hpp>

#include <span>

namespace troupe::report {

/// The file's header names the columns, and gains those that it lacks. Throws `Error`, and
/// then leaves the file as it was.
void append_csv(const os::LockedFile& file, std::span<const Value::Map> rows);

}  // namespace troupe::report
