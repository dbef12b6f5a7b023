#pragma once

#include "bindings.hpp"

#include <troupe/assets/model_data.hpp>

#include <map>
#include <memory>
#include <tuple>

namespace troupe::renderer {

/// Uploads pictures when they are first drawn, and frees them after their owner.
class TextureCache {
public:
    TextureCache();

    /// `is_color` reads it as sRGB. Gives the bytes that it had to upload.
    std::size_t bind(GLint unit, const std::shared_ptr<const TextureData>& data,
                     const TextureUse& use, bool is_color);
    /// Call it before each frame: a new picture may have a dead one's address.
    void forget_unloaded();

private:
    struct Entry {
        std::weak_ptr<const TextureData> owner;
        gl::Texture texture;
    };

    [[nodiscard]] GLuint sampler_for(const TextureUse& use);

    std::map<std::pair<const TextureData*, bool>, Entry> textures_;
    std::map<std::tuple<TextureWrap, TextureWrap, TextureFilter, bool>, gl::Sampler> samplers_;
    bool anisotropic_;
};

}  // namespace troupe::renderer
