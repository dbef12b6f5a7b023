#include "packed_textures.hpp"

#include <troupe/core/error.hpp>

#include "assets/model_checks.hpp"
#include "assets/picture_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <thread>

namespace troupe::assets {
namespace {

/// Calls `work` with the index of each texture that `needs` it. A model may be loaded on any thread
/// and with no world, so this starts threads of its own.
void for_textures(const BakedModel& baked, const std::function<bool(std::size_t)>& needs,
                  const std::function<void(std::size_t)>& work) {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < baked.picture_files.size(); ++i) {
        if (needs(i)) {
            indices.push_back(i);
        }
    }
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t turn = next++; turn < indices.size(); turn = next++) {
            work(indices[turn]);
        }
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 <
           std::min<std::size_t>(indices.size(), std::thread::hardware_concurrency())) {
        others.push_back(std::async(take_turns));
    }
    take_turns();
    for (std::future<void>& other : others) {
        other.get();
    }
}

}  // namespace

void pack_textures(BakedModel& baked) {
    std::vector<TextureData>& textures = baked.model.textures;
    std::vector<std::string>& files = baked.picture_files;
    files.resize(textures.size());
    for_textures(
        baked, [&](std::size_t i) { return files[i].empty(); },
        [&](std::size_t i) { files[i] = compress_picture(textures[i]); });
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!files[i].empty() && files[i].size() < textures[i].pixels.size()) {
            textures[i].pixels.clear();
        } else {
            files[i].clear();
        }
    }
}

void unpack_textures(BakedModel& baked) {
    std::vector<TextureData>& textures = baked.model.textures;
    require(baked.picture_files.empty() || baked.picture_files.size() == textures.size(),
            "it has not one picture file for each texture");
    for_textures(
        baked, [&](std::size_t i) { return textures[i].pixels.empty(); },
        [&](std::size_t i) {
            // A damaged header must not allocate much.
            const std::string& file = baked.picture_files[i];
            require(is_compact_picture(file) &&
                        size_of_picture(file) == glm::uvec2{textures[i].width, textures[i].height},
                    "a texture is not a PNG, JPEG or WebP file of its size");
            textures[i].pixels = unpack_picture(file).pixels;
        });
}

TextureData unpack_picture(std::string_view file) {
    require(is_compact_picture(file), "a texture is not a PNG, JPEG or WebP file");
    try {
        return decode_picture(file);
    } catch (const Error& error) {
        throw BadBakedModel{fmt::format("a texture cannot be decoded ({})", error.what())};
    }
}

}  // namespace troupe::assets
