#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdio>
#include <string>

namespace troupe::import {

/// Only the importer process calls this. Until then, nothing is reported.
TROUPE_API void report_progress_to(std::FILE* stream);

/// Begins a stage that takes the import from one percentage to another.
void begin_stage(std::string name, int from, int to);

/// How much of the present stage is done, from 0 to 1. It is cheap to call often.
void report_progress(float share);

}  // namespace troupe::import
