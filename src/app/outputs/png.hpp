#pragma once

#include <string>
#include <string_view>

namespace troupe {
struct Picture;
}

namespace troupe::app {

/// Of the signature and the first chunk.
inline constexpr std::size_t png_header_size = 33;
/// The type and the data of the second chunk, by which a later run knows that it may replace it.
inline constexpr std::string_view screenshot_tag{"tEXtSoftware\0Troupe", 19};

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Picture& picture);

}  // namespace troupe::app
