/// The files of models and pictures in a baked folder. A baked model replaces its source and keeps
/// the source's name, because a world's hash covers that name. A picture's source stays, because a
/// behaviour may read the file directly, and the baked form is stored beside it. If the source is
/// compact, the baked form only vouches for it, and holds no texture.
#pragma once

#include "load_model.hpp"

#include <optional>

namespace troupe::assets {

inline constexpr std::string_view baked_picture_ending = ".baked";

/// Decides by the file's extension alone.
[[nodiscard]] TROUPE_API std::optional<AssetKind> kind_by_ending(const std::filesystem::path& file);

/// Returns the bytes to store in a baked folder. They hold no trace of the source's location.
[[nodiscard]] TROUPE_API std::string encode_baked_file(const std::filesystem::path& source,
                                                       AssetKind kind, BakedModel baked);

/// Returns nothing if the file has not been baked, or is a picture that has changed since the bake.
/// Throws `std::runtime_error` if the baked form is unusable.
[[nodiscard]] std::optional<BakedModel> read_baked_file(const std::filesystem::path& file,
                                                        AssetKind kind);

}  // namespace troupe::assets
