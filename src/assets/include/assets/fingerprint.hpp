#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace troupe::assets {

[[nodiscard]] TROUPE_API std::uint64_t fingerprint_of_bytes(std::string_view bytes);

/// Returns the fingerprint of a file's bytes, or of the names in a folder. Returns zero if the path
/// is missing or unreadable, or is an empty folder.
[[nodiscard]] TROUPE_API std::uint64_t fingerprint_at(const std::filesystem::path& path);

}  // namespace troupe::assets
