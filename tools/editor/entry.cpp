#include "shell/shell.hpp"

#include <troupe/app/detail/editor_entry.hpp>
#include <troupe/core/version.hpp>

extern "C" constexpr troupe::detail::EditorEntry troupe_editor{
    TROUPE_VERSION, [](const troupe::Registry& registry, const std::string& scene) {
        troupe::editor::Shell{registry, scene}.run();
    }};
