// The `new` verb. It writes a copy of samples/starter or samples/starter_lua, which the build
// embeds.

#include "command/installation.hpp"
#include "os/environment.hpp"
#include "scene/schema.hpp"
#include "starter_files.h"
#include "verbs/verbs.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/language.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

// Stand-ins for the starter's types. The schema needs them until the project's first build
// regenerates it.

struct Kick {
    static void describe(MessageType<Kick>& type) { type.name("Kick"); }
};

struct Landed {
    static void describe(MessageType<Landed>& type) { type.name("Landed"); }
};

struct Hop : Behaviour {
    float speed = 5;

    static void describe(BehaviourType<Hop>& type) {
        type.name("Hop").property("speed", &Hop::speed, {.min = 0}).sends<Kick, Landed>();
    }
};

Registry with_starter_types(Registry registry) {
    try {
        registry.add<Hop>();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a starter's own program has them.
    }
    return registry;
}

std::string project_name(const fs::path& folder) {
    std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
    const auto is_odd = [](char letter) {
        const auto within = [letter](char low, char high) {
            return letter >= low && letter <= high;
        };
        return !within('a', 'z') && !within('A', 'Z') && !within('0', '9') && letter != '-';
    };
    std::ranges::replace_if(name, is_odd, '_');
    return name;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos;
         at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

/// Returns a line for meson's default options, or an empty string if Troupe is a system package.
std::string pkg_config_option() {
    const fs::path folder = pkg_config_folder();
    if (folder.empty() || os::is_system_library_folder(folder)) {
        return {};
    }
    return fmt::format("\n    'pkg_config_path={}',",
                       replaced(replaced(ext::name_of(folder), "\\", "\\\\"), "'", "\\'"));
}

void write_project(const fs::path& folder, const std::map<fs::path, std::string>& files) {
    const bool existed = fs::exists(folder);
    try {
        for (const auto& [name, text] : files) {
            const fs::path inside = (folder / name).parent_path();
            if (std::error_code error; !fs::create_directories(inside, error) && error) {
                throw Error{
                    fmt::format("cannot make {}: {}", ext::name_of(inside), error.message())};
            }
            ext::replace_file(folder / name, text);
        }
    } catch (const Error&) {
        // Remove the partial project, which would make the next attempt fail too.
        std::error_code ignored;
        for (const auto& file : files) {
            fs::remove(folder / file.first, ignored);
            if (file.first.has_parent_path()) {
                fs::remove(folder / file.first.parent_path(), ignored);
            }
        }
        if (!existed) {
            fs::remove(folder, ignored);
        }
        throw;
    }
}

}  // namespace

Status perform(const Registry& registry, const NewOptions& options) {
    const fs::path folder = ext::path_of(options.folder);
    if (fs::exists(fs::symlink_status(folder)) &&
        !(fs::is_directory(folder) && fs::is_empty(folder))) {
        throw Error{fmt::format("{} is not {}; name a new folder, or an empty one", options.folder,
                                fs::is_directory(folder) ? "empty" : "a folder")};
    }
    const Registry types = options.lua ? registry : with_starter_types(registry);
    std::map<fs::path, std::string> files{{"troupe.schema.json", scene::scene_schema(types)}};
    try {
        files["troupe.d.lua"] = ext::language_of(types).annotations(types);
    } catch (const Error&) {
        // A project in C++ can do without the module.
        if (options.lua) {
            throw;
        }
    }
    for (const auto& [name, text] :
         options.lua ? std::span<const StarterFile>{lua_starter_files} : starter_files) {
        files[name] = replaced(replaced(std::string{text}, "@NAME@", project_name(folder)),
                               "@WHERE@", pkg_config_option());
    }
    std::string& scene = files.at("scenes/main.json");
    scene = replaced(scene, "new-game", ext::lower_case(project_name(folder)));
    write_project(folder, files);
    fmt::print(stderr, "The project is ready. In its folder:\n{}",
               options.lua ? "  troupe run scenes/main.json --watch\n"
                             "  troupe run tests/hop_test.json --headless --steps 200\n"
                           : "  meson setup build && meson compile -C build\n"
                             "  meson test -C build\n"
                             "  build/game run scenes/main.json\n");
    return Status::success;
}

}  // namespace troupe::app
