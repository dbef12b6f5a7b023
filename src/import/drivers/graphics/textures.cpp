#include "drivers/graphics/textures.hpp"

#include <troupe/core/error.hpp>

#include "assets/picture_file.hpp"
#include "drivers/graphics/pictures.hpp"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace troupe::import {
namespace {

TextureData decode_picture(Job& job, std::string_view bytes) try {
    TextureData texture = assets::decode_picture(bytes);
    if (assets::is_compact_picture(bytes)) {
        job.picture_files.emplace(assets::fingerprint_of_pixels(texture), bytes);
    }
    return texture;
} catch (const Error& error) {
    throw Error{fmt::format("cannot be decoded ({})", error.what())};
}

TextureData decode_embedded(Job& job, const aiTexture& source) {
    // If the height is 0, the data is a picture file, and the width is its size in bytes.
    if (source.mHeight == 0) {
        return decode_picture(job, {reinterpret_cast<const char*>(source.pcData), source.mWidth});
    }
    TextureData texture{source.mWidth, source.mHeight, {}};
    for (const aiTexel& texel :
         std::span{source.pcData, std::size_t{source.mWidth} * source.mHeight}) {
        texture.pixels.insert(texture.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return texture;
}

TextureData decode_file(Job& job, const std::string& reference) {
    const std::optional<std::filesystem::path> file = job.files.find(reference);
    const std::optional<std::string> bytes = file ? job.files.read(*file) : std::nullopt;
    if (!bytes) {
        throw Error{file ? "cannot be read" : "is missing"};
    }
    return decode_picture(job, *bytes);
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
        return inside != nullptr ? decode_embedded(job_, *inside) : decode_file(job_, reference);
    });
}

std::uint32_t Textures::embedded(const std::string& key, std::string_view bytes) {
    return made(key, [&] { return decode_picture(job_, bytes); });
}

std::uint32_t Textures::made(const std::string& key, const std::function<TextureData()>& make) {
    const auto [known, is_new] = indices_.try_emplace(key, job_.model.textures.size());
    if (is_new) {
        try {
            job_.model.textures.push_back(make());
        } catch (const Error& error) {
            known->second = stand_in(fmt::format("the texture '{}' {}", key, error.what()));
        }
    }
    return known->second;
}

std::uint32_t Textures::stand_in(const std::string& warning) {
    warn(warning);
    if (!chequerboard_) {
        chequerboard_ = job_.model.textures.size();
        job_.model.textures.push_back(chequerboard());
    }
    return *chequerboard_;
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
    return use && use->texture != chequerboard_ ? use : std::nullopt;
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
