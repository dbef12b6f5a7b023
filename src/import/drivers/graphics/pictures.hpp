/// Makes the maps of the metallic-roughness model out of other kinds of picture.
#pragma once

#include <troupe/assets/model_data.hpp>

#include <functional>

namespace troupe::import {

/// Combines a pixel from each of two pictures into a new pixel. Each channel is its byte over 255.
using PixelRule = std::function<glm::vec4(const glm::vec4&, const glm::vec4&)>;

/// The result is as large as the larger picture. A null picture counts as white.
[[nodiscard]] TextureData combine(const TextureData* first, const TextureData* second,
                                  const PixelRule& rule);

[[nodiscard]] bool has_alpha(const TextureData& picture);

/// Whether nearly every pixel is either clear or solid.
[[nodiscard]] bool is_cutout(const TextureData& picture);

/// Exporters put normal maps and height maps in the same slot. A normal map is mostly blue.
[[nodiscard]] bool is_normal_map(const TextureData& picture);

/// The height from black to white is a hundredth of the picture's width.
[[nodiscard]] TextureData normals_from_heights(const TextureData& heights);

}  // namespace troupe::import
