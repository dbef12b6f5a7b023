#include "drivers/graphics/textures.hpp"

#include <troupe/core/error.hpp>

#include "drivers/graphics/pictures.hpp"

#include <assimp/scene.h>
#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <span>

namespace troupe::import {
namespace {

TextureData decode_picture(const void* bytes, std::size_t size) {
    if (size > std::numeric_limits<int>::max()) {
        throw Error{"is larger than 2 GiB"};
    }
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(static_cast<const stbi_uc*>(bytes), static_cast<int>(size), &width,
                              &height, nullptr, STBI_rgb_alpha),
        stbi_image_free};
    if (!pixels || width <= 0 || height <= 0) {
        const char* reason = stbi_failure_reason();
        throw Error{fmt::format("cannot be decoded ({})", reason != nullptr ? reason : "empty")};
    }
    TextureData texture{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), {}};
    texture.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * width * height);
    return texture;
}

TextureData decode_embedded(const aiTexture& source) {
    // If the height is 0, the data is a picture file, and the width is its size in bytes.
    if (source.mHeight == 0) {
        return decode_picture(source.pcData, source.mWidth);
    }
    TextureData texture{source.mWidth, source.mHeight, {}};
    for (const aiTexel& texel :
         std::span{source.pcData, std::size_t{source.mWidth} * source.mHeight}) {
        texture.pixels.insert(texture.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return texture;
}

TextureData decode_file(SourceFiles& files, const std::string& reference) {
    const std::optional<std::filesystem::path> file = files.find(reference);
    const std::optional<std::string> bytes = file ? files.read(*file) : std::nullopt;
    if (!bytes) {
        throw Error{file ? "cannot be read" : "is missing"};
    }
    return decode_picture(bytes->data(), bytes->size());
}

TextureData chequerboard() {
    constexpr std::uint32_t size = 64;
    constexpr std::uint32_t square = 8;
    TextureData texture{size, size, {}};
    for (std::uint32_t i = 0; i < size * size; ++i) {
        const std::uint8_t level = (i / size / square + i % size / square) % 2 == 0 ? 255 : 64;
        texture.pixels.insert(texture.pixels.end(), {level, 0, level, 255});
    }
    return texture;
}

}  // namespace

std::uint32_t Textures::named(const std::string& reference) {
    return made(reference, [&] {
        const aiTexture* inside = job_.scene.GetEmbeddedTexture(reference.c_str());
        return inside != nullptr ? decode_embedded(*inside) : decode_file(job_.files, reference);
    });
}

std::uint32_t Textures::embedded(const std::string& key, std::string_view bytes) {
    return made(key, [&] { return decode_picture(bytes.data(), bytes.size()); });
}

std::uint32_t Textures::made(const std::string& key, const std::function<TextureData()>& make) {
    const auto [known, is_new] = indices_.try_emplace(key, job_.model.textures.size());
    if (is_new) {
        try {
            job_.model.textures.push_back(make());
        } catch (const Error& error) {
            warn(fmt::format("the texture '{}' {}", key, error.what()));
            job_.model.textures.push_back(chequerboard());
            missing_.push_back(known->second);
        }
    }
    return known->second;
}

std::optional<TextureUse> Textures::recolored(
    std::optional<TextureUse> use, const std::string& purpose,
    const std::function<glm::vec4(const glm::vec4&)>& change) {
    if (use && unless_missing(use)) {
        const std::uint32_t plain = use->texture;
        use->texture = made(fmt::format("{}\n{}", purpose, plain), [&] {
            return combine(&(*this)[plain], nullptr, [&](const glm::vec4& pixel, const glm::vec4&) {
                return glm::clamp(change(pixel), 0.0F, 1.0F);
            });
        });
    }
    return use;
}

std::optional<TextureUse> Textures::unless_missing(std::optional<TextureUse> use) const {
    return use && std::ranges::count(missing_, use->texture) == 0 ? use : std::nullopt;
}

void Textures::drop_unused() {
    std::vector<TextureData> kept;
    std::map<std::uint32_t, std::uint32_t> moved;
    for (MaterialData& material : job_.model.materials) {
        for (const auto map : assets::material_maps) {
            if (std::optional<TextureUse>& use = material.*map) {
                const auto [place, is_new] = moved.try_emplace(use->texture, kept.size());
                if (is_new) {
                    kept.push_back(std::move(job_.model.textures[use->texture]));
                }
                use->texture = place->second;
            }
        }
    }
    job_.model.textures = std::move(kept);
}

}  // namespace troupe::import
