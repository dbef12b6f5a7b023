#pragma once

// A module is a shared library that adds types to a registry:
//
//     TROUPE_MODULE(armoury, registry) { registry.add<Overheat>(); }
//
// The command loads it from the module path. A program that links it says
// `TROUPE_USE(armoury, registry);` instead.

#include <troupe/core/registry.hpp>
#include <troupe/core/version.hpp>

#include <string>
#include <vector>

namespace troupe {

/// The module path, in order: `folders`, then those in TROUPE_MODULE_PATH, then Troupe's own.
/// It never holds the working folder or a scene's by itself.
[[nodiscard]] std::vector<std::string> module_path(const std::vector<std::string>& folders = {});

/// Loads every module in the folders, by file name; of two files with one name, the first. Throws
/// `Error` for a folder that is missing, or a module that is faulty or built for another version.
/// One whose libraries are missing is left out, and the result has a warning for each of those.
std::vector<std::string> load_modules(Registry& registry, const std::vector<std::string>& folders);

namespace detail {

/// Announces a module while its library loads. Its layout and its constructor never change, so
/// that any version can tell which version a module is for.
struct ModuleEntry {
    ModuleEntry(const char* module_name, const char* troupe_version,
                void (*add_types)(Registry&)) noexcept;

    const char* name;
    const char* version;
    void (*add)(Registry&);
};

}  // namespace detail
}  // namespace troupe

// NOLINTBEGIN(bugprone-macro-parentheses): `registry` is a parameter's name.
#define TROUPE_MODULE(name, registry)                                                            \
    extern "C" void troupe_module_##name(::troupe::Registry& registry);                          \
    static const ::troupe::detail::ModuleEntry troupe_module_entry_##name{#name, TROUPE_VERSION, \
                                                                          troupe_module_##name}; \
    extern "C" void troupe_module_##name(::troupe::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)

/// Use it outside any unnamed namespace: in one, the compiler warns of an undefined function.
#define TROUPE_USE(name, registry)                                                            \
    do {                                                                                      \
        void troupe_use_##name(::troupe::Registry&) TROUPE_LINK_NAME("troupe_module_" #name); \
        troupe_use_##name(registry);                                                          \
    } while (false)
