#include "texture.hpp"

#include <algorithm>

namespace troupe::renderer {
namespace {

TextureData shrunk(const TextureData& data, std::uint32_t largest) {
    TextureData result{std::min(data.width, largest), std::min(data.height, largest), {}};
    for (std::size_t y = 0; y < result.height; ++y) {
        const std::size_t row = y * data.height / result.height * data.width;
        for (std::size_t x = 0; x < result.width; ++x) {
            const std::uint8_t* pixel = &data.pixels[(row + x * data.width / result.width) * 4];
            result.pixels.insert(result.pixels.end(), pixel, pixel + 4);
        }
    }
    return result;
}

void store(const TextureData& data) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, static_cast<GLsizei>(data.width),
                 static_cast<GLsizei>(data.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 data.pixels.data());
}

}  // namespace

gl::Texture upload_texture(const TextureData& data) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    if (std::cmp_greater(std::max(data.width, data.height), largest)) {
        store(shrunk(data, largest));
    } else {
        store(data);
    }
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

}  // namespace troupe::renderer
