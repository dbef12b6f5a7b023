#pragma once

#include "converted_material.hpp"
#include "textures.hpp"

#include <assimp/material.h>

namespace troupe::import {

/// For FBX, and the formats whose materials only Assimp reads.
[[nodiscard]] ConvertedMaterial convert_material(const aiMaterial& source, const Job& job,
                                                 Textures& textures);

}  // namespace troupe::import
