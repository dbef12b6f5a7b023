#pragma once

// Pictures pass between the subjects' processes as PPM files.

#include <troupe/platform/surface.hpp>

#include <filesystem>

namespace troupe::benchmark {

void write_picture(const Picture& picture, const std::filesystem::path& file);

/// Of the pixels that are not black in both, the percentage that differ by more than rounding.
[[nodiscard]] double percent_different(const std::filesystem::path& one,
                                       const std::filesystem::path& other);

}  // namespace troupe::benchmark
