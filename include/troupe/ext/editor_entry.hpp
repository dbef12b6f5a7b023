#pragma once

// `troupe edit` loads tools/editor.so from the module path and calls this entry point. The editor
// therefore runs in the process that has the program's own types, and other verbs do not load it.

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::ext {

/// `version` must stay the first member, so that any version of Troupe can tell which version an
/// editor was built for.
struct EditorEntry {
    const char* version;
    /// Returns when the window has closed. Throws if the editor cannot start. `recording` may be
    /// empty.
    void (*edit)(const Registry& registry, const std::string& scene, const std::string& recording);
};

}  // namespace troupe::ext

extern "C" TROUPE_API const troupe::ext::EditorEntry troupe_editor;
