#pragma once

#include <span>
#include <string_view>

namespace troupe::editor {

/// A small scene that is placed by pasting it, so that nothing links the copy to the preset.
struct Preset {
    std::string_view name;
    std::string_view doc;
    std::string_view scene;
};

[[nodiscard]] std::span<const Preset> presets();
/// Null if no preset has that name.
[[nodiscard]] const Preset* preset_named(std::string_view name);

}  // namespace troupe::editor
