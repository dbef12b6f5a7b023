/// Makes the maps of the metallic-roughness model out of other kinds of picture.
#pragma once

#include <troupe/assets/model_data.hpp>

#include <functional>

namespace troupe::import {

/// From a pixel of each of two pictures to a new one. Each part is its byte over 255.
using PixelRule = std::function<glm::vec4(const glm::vec4&, const glm::vec4&)>;

/// As large as the larger of the two. A null picture is white.
[[nodiscard]] TextureData combine(const TextureData* first, const TextureData* second,
                                  const PixelRule& rule);

[[nodiscard]] bool has_alpha(const TextureData& picture);

/// Whether nearly every pixel is either clear or solid.
[[nodiscard]] bool is_cutout(const TextureData& picture);

/// Exporters put normal maps and height maps in the same slot. A normal map is mostly blue.
[[nodiscard]] bool is_normal_map(const TextureData& picture);

/// White stands above black by a hundredth of the picture's width.
[[nodiscard]] TextureData normals_from_heights(const TextureData& heights);

}  // namespace troupe::import
