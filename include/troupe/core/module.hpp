#pragma once

// A module is a shared library that adds types to a registry:
//
//     TROUPE_MODULE(armoury, registry) { registry.add<Overheat>(); }
//
// The `troupe` command loads modules from the module path. A program that links a module calls
// `TROUPE_USE(armoury, registry);` instead.

#include <troupe/core/compiler.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/core/version.hpp>

#include <string>
#include <vector>

namespace troupe {

/// The module path, in order: `folders`, the folders in TROUPE_MODULE_PATH, and then Troupe's own.
/// The working folder and a scene's folder are never added implicitly.
[[nodiscard]] TROUPE_API std::vector<std::string> module_path(
    const std::vector<std::string>& folders = {});

/// Loads every module in the folders, in order of file name. If two files have the same name, the
/// first is used. Throws `Error` if a folder is missing, or a module is faulty or built for another
/// version. A module whose libraries are missing is skipped, and the result has a warning for it.
TROUPE_API std::vector<std::string> load_modules(Registry& registry,
                                                 const std::vector<std::string>& folders);

namespace detail {

/// Registers a module while its library loads. The layout and the constructor never change, so that
/// any version of Troupe can tell which version a module was built for.
struct TROUPE_API ModuleEntry {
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
    extern "C" TROUPE_API void troupe_module_##name(::troupe::Registry& registry);               \
    static const ::troupe::detail::ModuleEntry troupe_module_entry_##name{#name, TROUPE_VERSION, \
                                                                          troupe_module_##name}; \
    extern "C" void troupe_module_##name(::troupe::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)

/// Use this outside any unnamed namespace. Inside one, the compiler warns of an undefined function.
#define TROUPE_USE(name, registry)                                                            \
    do {                                                                                      \
        void troupe_use_##name(::troupe::Registry&) TROUPE_LINK_NAME("troupe_module_" #name); \
        troupe_use_##name(registry);                                                          \
    } while (false)
