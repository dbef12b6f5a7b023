#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdio>
#include <string>

namespace troupe::import {

/// Sets the stream for progress reports. Until the importer process calls this, nothing is
/// reported.
TROUPE_API void report_progress_to(std::FILE* stream);

/// Begins a stage that takes the import from one percentage to another.
void begin_stage(std::string name, int from, int to);

/// Reports the fraction of the current stage that is done, from 0 to 1. Cheap enough to call often.
void report_progress(float share);

}  // namespace troupe::import
