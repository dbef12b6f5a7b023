/// The baked model format, which the importer outputs and which the cache and baked folders store.
/// Later releases must still read baked folders, so a new layout needs a new version and a reader
/// for the old layout.
///
/// The data is a magic string, a version and a checksum, then the fields of `BakedModel` in order.
/// Numbers are little-endian, and a list is a 64-bit count followed by its elements.
#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/ext/bytes.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::assets {

/// A path that an import looked at, and the fingerprint of its contents at the time.
struct Input {
    std::string path;
    std::uint64_t fingerprint = 0;
};

struct BakedModel {
    std::vector<Input> inputs;
    std::vector<std::string> warnings;
    ModelData model;
    /// Empty, or for each texture a PNG, JPEG or WebP file of its pixels, or no bytes. A texture
    /// that has a file may be encoded without its pixels, and `decode` then restores them.
    std::vector<std::string> picture_files{};
};

/// The bytes cannot be read, or the model in them breaks a rule of `ModelData`.
using BadBakedModel = ext::MalformedBytes;

/// The first bytes of every baked model.
inline constexpr std::string_view magic = "TROUPE-BAKED";

[[nodiscard]] TROUPE_API std::string encode(const BakedModel& baked);

/// Safe on any input. Throws `BadBakedModel` unless the model meets every invariant of `ModelData`.
[[nodiscard]] TROUPE_API BakedModel decode(std::string_view bytes);

}  // namespace troupe::assets
