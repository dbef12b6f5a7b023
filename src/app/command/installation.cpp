#include "command/installation.hpp"

#include <troupe/core/module.hpp>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

fs::path own_modules() {
    const std::vector<std::string> path = module_path();
    return path.empty() ? fs::path{} : fs::path{path.back()};
}

}  // namespace

fs::path samples_folder() {
    const fs::path home = own_modules().parent_path();
    std::error_code absent;
    return home.filename() == "troupe" ? fs::canonical(home / "scenes", absent) : fs::path{};
}

fs::path pkg_config_folder() {
    for (fs::path above = own_modules(); above.has_relative_path(); above = above.parent_path()) {
        for (const char* file :
             {"pkgconfig/troupe.pc", "meson-uninstalled/troupe-uninstalled.pc"}) {
            if (std::error_code absent; fs::exists(above / file, absent)) {
                return (above / file).parent_path();
            }
        }
    }
    return {};
}

}  // namespace troupe::app
