#include "drivers/graphics/pictures.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace troupe::import {
namespace {

/// The picture repeats beyond its edges.
glm::vec4 pixel_at(const TextureData& picture, std::size_t x, std::size_t y) {
    const std::uint8_t* bytes =
        &picture.pixels[4 * (y % picture.height * picture.width + x % picture.width)];
    return glm::vec4{bytes[0], bytes[1], bytes[2], bytes[3]} / 255.0F;
}

template <typename Rule>
TextureData paint(std::uint32_t width, std::uint32_t height, const Rule& pixel_of) {
    TextureData picture{width, height, {}};
    picture.pixels.reserve(std::size_t{4} * width * height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const glm::u8vec4 bytes{glm::round(glm::clamp(pixel_of(x, y), 0.0F, 1.0F) * 255.0F)};
            picture.pixels.insert(picture.pixels.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return picture;
}

template <typename Test>
double share_of(const TextureData& picture, const Test& passes) {
    double count = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4) {
        count += passes(&picture.pixels[at]) ? 1 : 0;
    }
    return count / picture.width / picture.height;
}

}  // namespace

TextureData combine(const TextureData* first, const TextureData* second, const PixelRule& rule) {
    const TextureData white{1, 1, {255, 255, 255, 255}};
    const TextureData& a = first != nullptr ? *first : white;
    const TextureData& b = second != nullptr ? *second : white;
    const std::uint32_t width = std::max(a.width, b.width);
    const std::uint32_t height = std::max(a.height, b.height);
    return paint(width, height, [&](std::size_t x, std::size_t y) {
        return rule(pixel_at(a, x * a.width / width, y * a.height / height),
                    pixel_at(b, x * b.width / width, y * b.height / height));
    });
}

bool has_alpha(const TextureData& picture) {
    return share_of(picture, [](const std::uint8_t* pixel) { return pixel[3] < 255; }) > 0;
}

bool is_cutout(const TextureData& picture) {
    return share_of(picture, [](const std::uint8_t* pixel) {
               return pixel[3] < 16 || pixel[3] > 239;
           }) > 0.9;
}

bool is_normal_map(const TextureData& picture) {
    return share_of(picture, [](const std::uint8_t* pixel) {
               return pixel[2] > std::min(pixel[0], pixel[1]) + 32;
           }) > 0.5;
}

TextureData normals_from_heights(const TextureData& heights) {
    const float steepness = static_cast<float>(heights.width) / 100 / 2;
    return paint(heights.width, heights.height, [&](std::size_t x, std::size_t y) {
        const float left = pixel_at(heights, x + heights.width - 1, y).g;
        const float above = pixel_at(heights, x, y + heights.height - 1).g;
        const glm::vec2 fall{left - pixel_at(heights, x + 1, y).g,
                             pixel_at(heights, x, y + 1).g - above};
        return glm::vec4{glm::normalize(glm::vec3{fall * steepness, 1}) * 0.5F + 0.5F, 1};
    });
}

}  // namespace troupe::import
