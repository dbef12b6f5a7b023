#pragma once

#include "drivers/driver.hpp"

#include <filesystem>
#include <vector>

namespace troupe::import {

using Driver = void (*)(Job&);

/// Throws `Error` if the file is not a driver for this version of Troupe. The library stays loaded
/// until the process ends, because an exception thrown by the driver may outlive any scope.
[[nodiscard]] Driver load_driver(const std::filesystem::path& file);

/// The drivers' files, sorted by their `TROUPE_DRIVER_ORDER`.
[[nodiscard]] std::vector<std::filesystem::path> in_running_order(
    std::vector<std::filesystem::path> files);

/// The file of the shared library that does the importing.
[[nodiscard]] std::filesystem::path own_library();

}  // namespace troupe::import
