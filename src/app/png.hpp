#pragma once

#include <troupe/platform/surface.hpp>

#include <string>

namespace troupe::app {

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Picture& picture);

}  // namespace troupe::app
