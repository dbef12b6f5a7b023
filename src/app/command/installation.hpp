#pragma once

// Finds folders relative to Troupe's own libraries. Each path is empty if the folder is absent.

#include <filesystem>

namespace troupe::app {

/// The installed sample scenes.
[[nodiscard]] std::filesystem::path samples_folder();

/// The folder with this Troupe's pkg-config file, in an installation or in a build folder.
[[nodiscard]] std::filesystem::path pkg_config_folder();

}  // namespace troupe::app
