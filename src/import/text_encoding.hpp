#pragma once

#include <filesystem>
#include <string>

namespace troupe::import {

/// Turns a text model that starts with a byte-order mark into plain UTF-8, which is all that Assimp
/// reads well. Other files pass unchanged. Throws `Error` for faulty UTF-16.
[[nodiscard]] std::string normalise_encoding(const std::filesystem::path& file, std::string bytes);

}  // namespace troupe::import
