#pragma once

// What lies beside Troupe's own libraries. Each path is empty if there is no such thing.

#include <filesystem>

namespace troupe::app {

/// The installed sample scenes.
[[nodiscard]] std::filesystem::path samples_folder();

/// Where pkg-config would find this Troupe, be it installed or in its build folder.
[[nodiscard]] std::filesystem::path pkg_config_folder();

}  // namespace troupe::app
