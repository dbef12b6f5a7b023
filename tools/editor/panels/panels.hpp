#pragma once

#include "panels/inspector.hpp"
#include "panels/tree_panel.hpp"
#include "shortcut.hpp"

namespace troupe::editor {

/// The contents of the side panes, and the commands on actors.
class Panels {
public:
    explicit Panels(Session& session);

    void tree() { tree_.draw(); }
    void prefabs();
    /// Call this after the other panels in a frame. It also makes the edits that they have queued.
    void inspector();
    void actor_menu();
    void shortcuts();

private:
    struct Command {
        /// Null for a separator in the menu.
        const char* label = nullptr;
        const char* keys = "";
        Button key = Button::a;
        Modifiers modifiers{};
        bool needs_selection = true;
        Workbench::Task run{};
    };

    [[nodiscard]] std::vector<Command> commands();
    void add(const std::string& parent);
    void ask_what_to_place();
    void ask_prefab_name();
    void ask_to_delete();

    Session& session_;
    Workbench bench_{session_};
    TreePanel tree_{bench_, [this] { actor_menu(); }};
    Inspector inspector_{bench_};
    std::vector<Command> commands_ = commands();

    /// This list is read from disk again whenever the pointer enters the pane.
    Choices to_place_ = things_to_place(session_);
    std::vector<std::string> scene_prefabs_ = session_.scene().prefab_names();
    bool pointed_at_ = false;
};

}  // namespace troupe::editor
