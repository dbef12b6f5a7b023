#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>
#include <string>

namespace troupe::ext {

inline constexpr std::array model_endings{
    ".3ds", ".3mf",     ".blend", ".dae", ".dxf", ".fbx", ".glb", ".gltf", ".ifc", ".lwo", ".md2",
    ".md3", ".md5mesh", ".ms3d",  ".obj", ".off", ".ply", ".stl", ".vrm",  ".x",   ".x3d", ".zae"};
inline constexpr std::array picture_endings{".bmp", ".hdr", ".jpeg", ".jpg", ".png", ".tga"};

/// Of ASCII letters alone, so that no locale has a say.
[[nodiscard]] inline std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

/// Capitals in the file's name do not matter.
[[nodiscard]] inline bool has_ending(const std::filesystem::path& file,
                                     std::span<const char* const> endings) {
    return std::ranges::find(endings, lower_case(file.extension().string())) != endings.end();
}

}  // namespace troupe::ext
