#pragma once

#include "platform/gl_object.hpp"

#include <troupe/assets/model_data.hpp>

namespace troupe::renderer {

/// An sRGB texture with mipmaps, scaled down if it is more than the driver can hold.
[[nodiscard]] gl::Texture upload_texture(const TextureData& data);

}  // namespace troupe::renderer
