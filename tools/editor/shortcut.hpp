#pragma once

#include <troupe/platform/button.hpp>

#include <imgui.h>

namespace troupe::editor {

struct Modifiers {
    bool control = false;
    bool shift = false;
};

/// Whether the key went down in this frame, with exactly those modifiers. ImGui's key indices are
/// `Button` values.
inline bool shortcut(Button key, Modifiers modifiers = {}) {
    const ImGuiIO& io = ImGui::GetIO();
    return io.KeyCtrl == modifiers.control && io.KeyShift == modifiers.shift && !io.KeyAlt &&
           ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false);
}

}  // namespace troupe::editor
