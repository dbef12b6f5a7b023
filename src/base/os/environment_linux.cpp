#include "os/environment.hpp"

#include <troupe/ext/environment.hpp>

#include <boost/nowide/cstdlib.hpp>

#include <cstdlib>
#include <sstream>

namespace troupe::os {

std::optional<std::string> environment_variable(const char* name) {
    const char* value = boost::nowide::getenv(name);
    return value != nullptr ? std::optional<std::string>{value} : std::nullopt;
}

void set_environment_variable(const char* name, const std::string& value) {
    ::setenv(name, value.c_str(), 1);
}

std::vector<std::string> folders_in_variable(const char* name) {
    std::vector<std::string> folders;
    std::istringstream list{environment_variable(name).value_or("")};
    for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) {
            folders.push_back(folder);
        }
    }
    return folders;
}

bool is_system_library_folder(const std::filesystem::path& folder) {
    return folder.native().starts_with("/usr/lib");
}

}  // namespace troupe::os

void troupe::ext::default_environment_variable(const char* name, const char* value) {
    ::setenv(name, value, 0);
}
