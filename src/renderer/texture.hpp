#pragma once

#include "bindings.hpp"

#include <troupe/assets/model_data.hpp>

#include <map>
#include <memory>
#include <tuple>

namespace troupe::renderer {

/// Uploads each texture when it is first drawn, and frees it once its owner is gone.
class TextureCache {
public:
    TextureCache();

    /// With `is_color`, the texture is read as sRGB. Returns the bytes uploaded.
    std::size_t bind(GLint unit, const std::shared_ptr<const TextureData>& data,
                     const TextureUse& use, bool is_color);
    /// For a texture that is on the GPU already, and has mipmaps.
    void bind(GLint unit, GLuint texture, const TextureUse& use) {
        bind_texture(unit, GL_TEXTURE_2D, texture, sampler_for(use));
    }
    /// Call this before each frame, since a new texture may reuse a dead texture's address.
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
