#pragma once

#include <filesystem>
#include <string>

namespace troupe::import {

/// A file's bytes in the form that Assimp reads rightly, by the ending of its name. Text becomes
/// UTF-8, and a binary file is never taken for text. Throws `Error` for one that is damaged.
[[nodiscard]] std::string tidied(const std::filesystem::path& file, std::string bytes);

/// OBJ or MTL text as UTF-8, with no indents, no blank lines, and a newline after each line.
[[nodiscard]] std::string with_plain_lines(std::string text);

/// Blender names no material for an object that has none, so it would get that of the object before
/// it. This gives it the default one.
[[nodiscard]] std::string with_own_materials(const std::string& obj);

}  // namespace troupe::import
