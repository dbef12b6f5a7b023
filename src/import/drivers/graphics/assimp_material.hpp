#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

#include <assimp/material.h>

namespace troupe::import {

/// For FBX, and the formats whose materials only Assimp reads.
[[nodiscard]] ConvertedMaterial convert_material(const aiMaterial& source, const Job& job,
                                                 Textures& textures);

}  // namespace troupe::import
