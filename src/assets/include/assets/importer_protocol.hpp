/// How the importer is run:
///
///     troupe-import SECONDS BYTES MODEL DRIVER...
///     troupe-import SECONDS BYTES PICTURE
///
/// SECONDS and BYTES are the time and memory limits, and the paths are absolute. The importer
/// writes the baked model to standard output. On failure, the last line of standard error gives the
/// reason. While it works, the importer writes lines such as "40 reading" to
/// `os::open_progress_stream()`, giving the percentage done and the stage.
#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::assets {

inline constexpr std::string_view importer_name = "troupe-import";

enum class ImporterStatus : std::uint8_t { baked, refused, wrong_usage, out_of_memory };

}  // namespace troupe::assets
