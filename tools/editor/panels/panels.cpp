#include "panels.hpp"

#include <imgui.h>

namespace troupe::editor {

void Panels::tree() {
    for (const std::string& name : session_.document().children("")) {
        if (ImGui::Selectable(name.c_str(), session_.is_selected("/" + name))) {
            session_.select({"/" + name});
        }
    }
}

}  // namespace troupe::editor
