/// Decodes and writes picture files. The importer decodes any format. A world decodes only the
/// compact formats, and only from a baked folder, whose checksums show that the importer has
/// already decoded the same bytes.
#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>

#include <string>
#include <string_view>

namespace troupe::assets {

/// What becomes of a Radiance file's high dynamic range.
enum class HighRange : std::uint8_t { clamped, kept };

/// Throws `Error`, whose text is only the decoder's short reason.
[[nodiscard]] TROUPE_API TextureData decode_picture(std::string_view bytes,
                                                    HighRange range = HighRange::clamped);

/// Whether the bytes begin as a PNG, JPEG or WebP file does.
[[nodiscard]] TROUPE_API bool is_compact_picture(std::string_view bytes);

/// The width and height in a picture file's header, or zeros if that cannot be read.
[[nodiscard]] glm::uvec2 size_of_picture(std::string_view bytes);

/// Covers the picture's width too.
[[nodiscard]] TROUPE_API std::uint64_t fingerprint_of_pixels(const TextureData& texture);

/// Returns a lossless WebP file, or no bytes if the texture is too large for that format.
[[nodiscard]] std::string compress_picture(const TextureData& texture);

}  // namespace troupe::assets
