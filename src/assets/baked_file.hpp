/// Models and pictures as a baked folder holds them. A baked model takes its source's place and
/// name, since a world's hash covers that name. A picture stays, as a behaviour may read it for
/// itself, and its baked form lies beside it.
#pragma once

#include "load_model.hpp"

#include <optional>

namespace troupe::assets {

inline constexpr std::string_view baked_picture_ending = ".baked";

/// By the file's ending alone.
[[nodiscard]] std::optional<AssetKind> kind_by_ending(const std::filesystem::path& file);

/// The bytes for a baked folder, with nothing in them of where the source was.
[[nodiscard]] std::string encode_baked_file(const std::filesystem::path& source, AssetKind kind,
                                            ModelData data);

/// Nothing if the file has not been baked, or is a picture that has changed since. Throws
/// `std::runtime_error` if its baked form is unusable.
[[nodiscard]] std::optional<BakedModel> read_baked_file(const std::filesystem::path& file,
                                                        AssetKind kind);

}  // namespace troupe::assets
