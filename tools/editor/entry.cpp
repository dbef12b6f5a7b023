#include "shell/shell.hpp"

#include <troupe/core/version.hpp>
#include <troupe/ext/editor_entry.hpp>

extern "C" constexpr troupe::ext::EditorEntry troupe_editor{
    TROUPE_VERSION,
    [](const troupe::Registry& registry, const std::string& scene, const std::string& recording) {
        troupe::editor::Shell{registry, scene, recording}.run();
    }};
