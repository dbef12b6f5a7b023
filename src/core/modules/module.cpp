#include <troupe/core/error.hpp>
#include <troupe/core/module.hpp>
#include <troupe/ext/files.hpp>

#include "core/access.hpp"
#include "os/environment.hpp"
#include "os/library.hpp"
#include "reflect/registry_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace troupe {
namespace {

namespace fs = std::filesystem;

struct Module {
    os::LibraryId library = nullptr;
    std::string version;
    void (*add)(Registry&) = nullptr;
};

/// Every module that the process has seen. A library announces its own only when first loaded.
class Announcements {
public:
    static Announcements& all() {
        static Announcements announcements;
        return announcements;
    }

    void add(Module announced) {
        const std::lock_guard lock{mutex_};
        modules_.push_back(std::move(announced));
    }

    std::vector<Module> from(os::LibraryId library) {
        const std::lock_guard lock{mutex_};
        std::vector<Module> found = modules_;
        std::erase_if(found, [library](const Module& one) { return one.library != library; });
        return found;
    }

private:
    std::mutex mutex_;
    std::vector<Module> modules_;
};

std::optional<fs::path> own_folder() {
    static const char in_this_library = 0;
    std::error_code ignored;
    const fs::path home = os::library_file_of(&in_this_library).parent_path();
    const bool in_build = home.filename() == "core" && home.parent_path().filename() == "src";
    fs::path folder = in_build ? home.parent_path() / "modules" : home / "troupe" / "modules";
    if (home.empty() || !fs::is_directory(folder, ignored)) {
        return std::nullopt;
    }
    return folder;
}

std::map<fs::path, fs::path> libraries_by_name(const std::vector<std::string>& folders) {
    std::map<fs::path, fs::path> files;
    for (const std::string& folder : folders) {
        std::error_code error;
        const fs::directory_iterator entries{ext::path_of(folder), error};
        if (error) {
            throw Error{
                fmt::format(R"(cannot read the module folder "{}": {})", folder, error.message())};
        }
        for (const fs::directory_entry& entry : entries) {
            if (os::has_library_ending(entry.path()) && entry.is_regular_file(error)) {
                files.emplace(entry.path().filename(), fs::absolute(entry.path()));
            }
        }
    }
    return files;
}

std::vector<Module> open_library(const fs::path& file, std::vector<std::string>& warnings) {
    std::vector<Module> modules;
    try {
        modules = Announcements::all().from(os::Library{file}.id());
    } catch (const os::LibraryError& error) {
        if (!error.lacks_another()) {
            throw Error{fmt::format("cannot load the module {}; build it for Troupe {} ({})",
                                    ext::name_of(file), TROUPE_VERSION, error.what())};
        }
        warnings.push_back(fmt::format("the module {} is left out, for want of a library ({})",
                                       ext::name_of(file), error.what()));
        return {};
    }
    if (modules.empty()) {
        warnings.push_back(
            fmt::format("{} is left out, because it has no TROUPE_MODULE", ext::name_of(file)));
    }
    for (const Module& one : modules) {
        if (one.version != TROUPE_VERSION) {
            throw Error{fmt::format("the module {} was built for Troupe {}; build it again for {}",
                                    ext::name_of(file), one.version, TROUPE_VERSION)};
        }
    }
    return modules;
}

}  // namespace

detail::ModuleEntry::ModuleEntry(const char* module_name, const char* troupe_version,
                                 void (*add_types)(Registry&)) noexcept
    : name{module_name}, version{troupe_version}, add{add_types} {
    Announcements::all().add({os::library_id_of(this), version, add});
}

std::vector<std::string> module_path(const std::vector<std::string>& folders) {
    std::vector<std::string> path = folders;
    std::ranges::copy(os::folders_in_variable("TROUPE_MODULE_PATH"), std::back_inserter(path));
    if (const auto own = own_folder()) {
        path.push_back(own->string());
    }
    return path;
}

std::vector<std::string> load_modules(Registry& registry, const std::vector<std::string>& folders) {
    std::vector<std::string> warnings;
    Registry draft = registry;
    for (const auto& entry : libraries_by_name(folders)) {
        const fs::path& file = entry.second;
        for (const Module& one : open_library(file, warnings)) {
            try {
                one.add(draft);
            } catch (const std::exception& error) {
                throw Error{fmt::format("in the module {}: {}", ext::name_of(file), error.what())};
            }
        }
    }
    for (const std::string& folder : folders) {
        detail::Access::data(draft).types.module_folders.push_back(
            ext::name_of(fs::absolute(ext::path_of(folder))));
    }
    registry = draft;
    return warnings;
}

}  // namespace troupe
