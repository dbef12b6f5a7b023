/// How the importer is run:
///
///     troupe-import SECONDS BYTES MODEL DRIVER...
///     troupe-import SECONDS BYTES PICTURE
///
/// SECONDS and BYTES are its limits, and the paths are absolute. It writes the baked model to
/// standard output, or the reason why not as the last line of standard error. As it goes, it writes
/// lines such as "40 reading" to `os::open_progress_stream()`: the percentage done, and the stage.
#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::assets {

inline constexpr std::string_view importer_name = "troupe-import";

enum class ImporterStatus : std::uint8_t { baked, refused, wrong_usage, out_of_memory };

}  // namespace troupe::assets
