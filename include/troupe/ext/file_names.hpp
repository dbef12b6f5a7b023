#pragma once

#include <troupe/ext/files.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>
#include <string>

namespace troupe::ext {

/// The extensions of the models and pictures that Troupe imports.
inline constexpr std::array model_endings{
    ".3ds", ".3mf",     ".blend", ".dae", ".dxf", ".fbx", ".glb", ".gltf", ".ifc", ".lwo", ".md2",
    ".md3", ".md5mesh", ".ms3d",  ".obj", ".off", ".ply", ".stl", ".vrm",  ".x",   ".x3d", ".zae"};
inline constexpr std::array picture_endings{".bmp", ".hdr", ".jpeg", ".jpg",
                                            ".png", ".tga", ".webp"};

/// Changes only ASCII letters, so that the result does not depend on the locale.
[[nodiscard]] inline std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

/// Whether the file's extension, in any case, is one of `endings`, which are in lower case.
[[nodiscard]] inline bool has_ending(const std::filesystem::path& file,
                                     std::span<const char* const> endings) {
    return std::ranges::find(endings, lower_case(name_of(file.extension()))) != endings.end();
}

}  // namespace troupe::ext
