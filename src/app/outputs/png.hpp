#pragma once

#include <string>
#include <string_view>

namespace troupe {
struct Picture;
}

namespace troupe::app {

/// The size of the PNG signature and the first chunk.
inline constexpr std::size_t png_header_size = 33;
/// The type and data of the second chunk, which tell a later run that it may replace the file.
inline constexpr std::string_view screenshot_tag{"tEXtSoftware\0Troupe", 19};

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Picture& picture);

}  // namespace troupe::app
