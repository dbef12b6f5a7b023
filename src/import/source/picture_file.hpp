#pragma once

#include <troupe/assets/model_data.hpp>

#include <string_view>

namespace troupe::import {

/// Decodes a picture that a scene refers to directly, outside any model. A Radiance file keeps its
/// high dynamic range. Throws `Error`.
[[nodiscard]] TextureData decode_picture_file(std::string_view bytes);

}  // namespace troupe::import
