#include "png.hpp"

#include <troupe/core/error.hpp>

#include <stb_image_write.h>

namespace troupe::app {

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
    return bytes;
}

}  // namespace troupe::app
