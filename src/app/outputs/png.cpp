#include "outputs/png.hpp"

#include <troupe/core/error.hpp>
#include <troupe/platform/surface.hpp>

#include <stb_image_write.h>
#include <boost/crc.hpp>

namespace troupe::app {
namespace {

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

std::string png_chunk(std::string_view type_and_data) {
    boost::crc_32_type crc;
    crc.process_bytes(type_and_data.data(), type_and_data.size());
    return big_endian(static_cast<std::uint32_t>(type_and_data.size() - 4))
        .append(type_and_data)
        .append(big_endian(crc.checksum()));
}

}  // namespace

std::string encode_png(const Picture& picture) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    constexpr int channels = 4;
    if (stbi_write_png_to_func(append, &bytes, picture.size.x, picture.size.y, channels,
                               picture.pixels.data(), picture.size.x * channels) == 0) {
        throw Error{"there is not enough memory to encode the screenshot"};
    }
    return bytes.insert(png_header_size, png_chunk(screenshot_tag));
}

}  // namespace troupe::app
