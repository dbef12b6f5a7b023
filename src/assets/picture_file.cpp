#include "assets/picture_file.hpp"

#include <troupe/core/error.hpp>

#include <stb_image.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

namespace troupe::assets {
namespace {

template <typename Channel>
using Decoder = Channel* (*)(const stbi_uc*, int, int*, int*, int*, int);

/// Returns four channels for each pixel, and sets the texture's size.
template <typename Channel>
auto decode_with(Decoder<Channel> decoder, const stbi_uc* bytes, int size, TextureData& texture) {
    int width = 0;
    int height = 0;
    std::unique_ptr<Channel, decltype(&stbi_image_free)> channels{
        decoder(bytes, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free};
    if (!channels || width <= 0 || height <= 0) {
        const char* reason = stbi_failure_reason();
        throw Error{!channels && reason != nullptr ? reason : "no pixels"};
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

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

TextureData decode_webp(const std::uint8_t* bytes, std::size_t size) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK) {
        throw Error{"damaged WebP"};
    }
    if (features.has_animation != 0) {
        throw Error{"animated WebP is not supported"};
    }
    TextureData texture{static_cast<std::uint32_t>(features.width),
                        static_cast<std::uint32_t>(features.height)};
    texture.pixels.resize(std::size_t{4} * texture.width * texture.height);
    if (WebPDecodeRGBAInto(bytes, size, texture.pixels.data(), texture.pixels.size(),
                           4 * features.width) == nullptr) {
        throw Error{"damaged WebP"};
    }
    return texture;
}

}  // namespace

TextureData decode_picture(std::string_view bytes, HighRange range) {
    if (bytes.size() > std::numeric_limits<int>::max()) {
        throw Error{"it is larger than 2 GiB"};
    }
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    if (is_webp(bytes)) {
        return decode_webp(start, bytes.size());
    }
    if (bytes.starts_with("\xABKTX 20")) {
        throw Error{"KTX2 is not supported; convert it to PNG, JPEG or WebP"};
    }
    TextureData texture{.high_range =
                            range == HighRange::kept && stbi_is_hdr_from_memory(start, size) != 0};
    if (texture.high_range) {
        const auto colors = decode_with(stbi_loadf_from_memory, start, size, texture);
        for (std::size_t at = 0; at < texture.pixels.size(); at += 4) {
            write_rgbe(colors.get() + at, &texture.pixels[at]);
        }
    } else {
        const auto pixels = decode_with(stbi_load_from_memory, start, size, texture);
        std::copy_n(pixels.get(), texture.pixels.size(), texture.pixels.begin());
    }
    return texture;
}

bool is_compact_picture(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1A\n") || bytes.starts_with("\xFF\xD8\xFF") ||
           is_webp(bytes);
}

glm::uvec2 size_of_picture(std::string_view bytes) {
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
    glm::ivec2 size{0};
    const int known = is_webp(bytes)
                          ? WebPGetInfo(start, length, &size.x, &size.y)
                          : stbi_info_from_memory(start, length, &size.x, &size.y, nullptr);
    return known != 0 ? size : glm::ivec2{0};
}

std::uint64_t fingerprint_of_pixels(const TextureData& texture) {
    return XXH3_64bits_withSeed(texture.pixels.data(), texture.pixels.size(), texture.width);
}

std::string compress_picture(const TextureData& texture) {
    // From 0 to 9. Greater efforts take several times as long, and save little more.
    constexpr int effort = 1;
    WebPConfig config{};
    WebPPicture picture{};
    if (std::max(texture.width, texture.height) > WEBP_MAX_DIMENSION ||
        WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, effort) == 0 ||
        WebPPictureInit(&picture) == 0) {
        return {};
    }
    // Keeps the colours of transparent pixels, which filtering and opaque materials show.
    config.exact = 1;
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner{&picture, WebPPictureFree};
    std::string file;
    picture.use_argb = 1;
    picture.width = static_cast<int>(texture.width);
    picture.height = static_cast<int>(texture.height);
    picture.custom_ptr = &file;
    picture.writer = [](const std::uint8_t* bytes, std::size_t size, const WebPPicture* from) {
        static_cast<std::string*>(from->custom_ptr)->append(bytes, bytes + size);
        return 1;
    };
    const bool done =
        WebPPictureImportRGBA(&picture, texture.pixels.data(), 4 * picture.width) != 0 &&
        WebPEncode(&config, &picture) != 0;
    return done ? file : std::string{};
}

}  // namespace troupe::assets
