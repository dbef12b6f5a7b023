#include "os/library.hpp"
#include "outputs/outputs.hpp"
#include "verbs/verbs.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/module.hpp>
#include <troupe/ext/editor_entry.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

fs::path find_editor(const std::vector<std::string>& folders) {
    const std::string name = "tools/" + os::library_file_name("editor");
    for (const std::string& folder : module_path(folders)) {
        const fs::path file = ext::path_of(folder) / name;
        if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
            return fs::absolute(file);
        }
    }
    throw Error{"the editor, " + name +
                ", is not on the module path: build with the \"editor\" option, "
                "or name the folder that holds tools/ with --modules"};
}

const ext::EditorEntry& load_editor(const fs::path& file) {
    const ext::EditorEntry* entry = nullptr;
    std::string reason = "it has no troupe_editor";
    try {
        entry = os::Library{file}.find<const ext::EditorEntry>("troupe_editor");
    } catch (const os::LibraryError& error) {
        reason = error.what();
    }
    if (entry == nullptr) {
        throw Error{fmt::format("cannot load the editor {}; build it for Troupe {} ({})",
                                ext::name_of(file), TROUPE_VERSION, reason)};
    }
    if (std::string_view{entry->version} != TROUPE_VERSION) {
        throw Error{fmt::format("the editor {} was built for Troupe {}; build it again for {}",
                                ext::name_of(file), entry->version, TROUPE_VERSION)};
    }
    return *entry;
}

}  // namespace

Status perform(const Registry& registry, const EditOptions& options) {
    // A debrief saves nothing unless it is asked to, so it works in a folder that is read-only.
    if (options.input.empty()) {
        check_output_path(options.file);
    } else if (ext::stamp_of(ext::path_of(options.file)).size < 0) {
        throw Error{fmt::format("there is no scene {} to watch the recording in", options.file)};
    }
    load_editor(find_editor(options.module_folders)).edit(registry, options.file, options.input);
    return Status::success;
}

}  // namespace troupe::app
