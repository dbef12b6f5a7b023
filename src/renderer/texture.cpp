#include "texture.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace troupe::renderer {
namespace {

TextureData shrunk(const TextureData& data, std::uint32_t largest) {
    TextureData result{
        std::min(data.width, largest), std::min(data.height, largest), {}, data.high_range};
    for (std::size_t y = 0; y < result.height; ++y) {
        const std::size_t row = y * data.height / result.height * data.width;
        for (std::size_t x = 0; x < result.width; ++x) {
            const std::uint8_t* pixel = &data.pixels[(row + x * data.width / result.width) * 4];
            result.pixels.insert(result.pixels.end(), pixel, pixel + 4);
        }
    }
    return result;
}

std::vector<float> light_in(const TextureData& data) {
    constexpr float largest_half_float = 65000;
    constexpr int exponent_bias = 136;
    std::vector<float> light(data.pixels.size());
    for (std::size_t at = 0; at < light.size(); ++at) {
        const int exponent = data.pixels[at | 3U] - exponent_bias;
        const float value = std::ldexp(static_cast<float>(data.pixels[at]), exponent);
        light[at] = at % 4 == 3 ? 1 : std::min(value, largest_half_float);
    }
    return light;
}

void store(const TextureData& data, bool is_color) {
    const auto width = static_cast<GLsizei>(data.width);
    const auto height = static_cast<GLsizei>(data.height);
    if (data.high_range) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT,
                     light_in(data).data());
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, data.pixels.data());
    }
}

void upload(const TextureData& data, bool is_color, const gl::Texture& texture) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    if (std::cmp_greater(std::max(data.width, data.height), largest)) {
        store(shrunk(data, largest), is_color);
    } else {
        store(data, is_color);
    }
    glGenerateMipmap(GL_TEXTURE_2D);
}

/// Software drivers offer anisotropic filtering too, but it makes them several times slower.
bool has_quick_anisotropy() {
    const auto text = [](const GLubyte* name) {
        return std::string_view{reinterpret_cast<const char*>(name)};
    };
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; ++index) {
        if (text(glGetStringi(GL_EXTENSIONS, index)) == "GL_EXT_texture_filter_anisotropic") {
            return !text(glGetString(GL_RENDERER)).starts_with("llvmpipe");
        }
    }
    return false;
}

GLint wrap_mode(TextureWrap wrap) {
    constexpr std::array<GLint, 3> modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return modes.at(static_cast<std::size_t>(wrap));
}

}  // namespace

TextureCache::TextureCache() : anisotropic_{has_quick_anisotropy()} {}

std::size_t TextureCache::bind(GLint unit, const std::shared_ptr<const TextureData>& data,
                               const TextureUse& use, bool is_color) {
    const auto [entry, is_new] = textures_.try_emplace({data.get(), is_color});
    if (is_new) {
        entry->second.owner = data;
        upload(*data, is_color, entry->second.texture);
    }
    bind(unit, entry->second.texture.id(), use);
    return is_new ? data->pixels.size() : 0;
}

void TextureCache::forget_unloaded() {
    std::erase_if(textures_, [](const auto& entry) { return entry.second.owner.expired(); });
}

GLuint TextureCache::sampler_for(const TextureUse& use) {
    constexpr GLenum max_anisotropy = 0x84FE;
    const auto [entry, is_new] =
        samplers_.try_emplace({use.wrap_u, use.wrap_v, use.filter, use.mipmaps});
    const GLuint sampler = entry->second.id();
    if (is_new) {
        const bool smooth = use.filter == TextureFilter::linear;
        const GLint close = smooth ? GL_LINEAR : GL_NEAREST;
        const GLint distant = smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_mode(use.wrap_u));
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_mode(use.wrap_v));
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, close);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, use.mipmaps ? distant : close);
        if (anisotropic_ && smooth && use.mipmaps) {
            glSamplerParameterf(sampler, max_anisotropy, 8);
        }
    }
    return sampler;
}

}  // namespace troupe::renderer
