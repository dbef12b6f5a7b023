/// A baked folder stores each texture as a picture file: its source if that is compact, and else a
/// lossless WebP. Either gives exactly the pixels that the importer made.
#pragma once

#include "assets/baked_model.hpp"

namespace troupe::assets {

/// Moves each texture's pixels into `picture_files`, unless the file would be no smaller.
void pack_textures(BakedModel& baked);

/// Restores the pixels that were moved. Throws `BadBakedModel`.
void unpack_textures(BakedModel& baked);

/// Decodes a compact picture file. Throws `BadBakedModel`.
[[nodiscard]] TextureData unpack_picture(std::string_view file);

}  // namespace troupe::assets
