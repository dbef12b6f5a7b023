#pragma once

#include <filesystem>
#include <string>

namespace troupe::import {

/// A file's bytes in the form that Assimp reads rightly, by the ending of its name. Text becomes
/// UTF-8, and a binary file is never taken for text. Throws `Error` for one that is damaged.
[[nodiscard]] std::string tidied(const std::filesystem::path& file, std::string bytes);

/// OBJ or MTL text as UTF-8, with no indents, no blank lines, and a newline after each line.
[[nodiscard]] std::string with_plain_lines(std::string text);

}  // namespace troupe::import
