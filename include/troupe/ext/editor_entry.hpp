#pragma once

// `troupe edit` loads tools/editor.so from the module path, and calls this in it. So the editor
// runs in the process that has the program's own types, and no other verb pays for it.

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::ext {

/// `version` stays first, so that any version can tell which an editor is for.
struct EditorEntry {
    const char* version;
    /// Returns when the window has closed. Throws if it cannot start.
    void (*edit)(const Registry& registry, const std::string& scene);
};

}  // namespace troupe::ext

extern "C" const troupe::ext::EditorEntry troupe_editor;
