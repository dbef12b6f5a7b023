#include "source/picture_file.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

namespace troupe::import {
namespace {

template <typename Channel>
using Decoder = Channel* (*)(const stbi_uc*, int, int*, int*, int*, int);

/// Returns four channels for each pixel, and sets the texture's size.
template <typename Channel>
auto decode(Decoder<Channel> decoder, const stbi_uc* bytes, int size, TextureData& texture) {
    int width = 0;
    int height = 0;
    std::unique_ptr<Channel, decltype(&stbi_image_free)> channels{
        decoder(bytes, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free};
    if (!channels || width <= 0 || height <= 0) {
        const char* reason = stbi_failure_reason();
        throw Error{fmt::format("it is not a valid PNG, JPEG, TGA, BMP or Radiance picture ({})",
                                !channels && reason != nullptr ? reason : "no pixels")};
    }
    texture.width = width;
    texture.height = height;
    texture.pixels.resize(std::size_t{4} * width * height);
    return channels;
}

// stb_image returns only floats. They were decoded from RGBE, so encoding them again is lossless.
void write_rgbe(const float* color, std::uint8_t* pixel) {
    const float brightest = std::max({color[0], color[1], color[2]});
    if (brightest > 0) {
        const int exponent = std::clamp(std::ilogb(brightest) + 129, 1, 255);
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>(std::ldexp(color[channel], 136 - exponent));
        }
        pixel[3] = exponent;
    }
}

}  // namespace

TextureData decode_picture_file(std::string_view bytes) {
    if (bytes.size() > std::numeric_limits<int>::max()) {
        throw Error{"it is larger than 2 GiB"};
    }
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    TextureData texture{.high_range = stbi_is_hdr_from_memory(start, size) != 0};
    if (texture.high_range) {
        const auto colors = decode(stbi_loadf_from_memory, start, size, texture);
        for (std::size_t at = 0; at < texture.pixels.size(); at += 4) {
            write_rgbe(colors.get() + at, &texture.pixels[at]);
        }
    } else {
        const auto pixels = decode(stbi_load_from_memory, start, size, texture);
        std::copy_n(pixels.get(), texture.pixels.size(), texture.pixels.begin());
    }
    return texture;
}

}  // namespace troupe::import
