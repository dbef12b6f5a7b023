#pragma once

#include <filesystem>
#include <string>

namespace troupe::import {

/// Rewrites a file's bytes into a form that Assimp reads correctly, according to the file's
/// extension. Text becomes UTF-8, and a binary file is never mistaken for text. Throws `Error` for
/// a damaged file.
[[nodiscard]] std::string tidied(const std::filesystem::path& file, std::string bytes);

/// OBJ or MTL text as UTF-8, with no indents, no blank lines, and a newline after each line.
[[nodiscard]] std::string with_plain_lines(std::string text);

/// Assigns the default material to each object that has no material. Blender writes no `usemtl` for
/// such an object, which would otherwise inherit the previous object's material.
[[nodiscard]] std::string with_default_materials(const std::string& obj);

}  // namespace troupe::import
