#pragma once

#include "panels/asset_browser.hpp"
#include "panels/graph_panel.hpp"
#include "panels/inspector.hpp"
#include "panels/tree_panel.hpp"
#include "shortcut.hpp"

namespace troupe::editor {

/// The contents of the side panes, and the commands on actors.
class Panels {
public:
    Panels(Workspace& workspace, Session& session)
        : session_{session}, bench_{workspace, session} {}

    [[nodiscard]] Workbench& bench() { return bench_; }
    [[nodiscard]] AssetBrowser& assets() { return assets_; }
    [[nodiscard]] GraphPanel& graph() { return graph_; }

    void tree() { tree_.draw(); }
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
    void ask_what_to_place(const std::string& parent);
    void ask_prefab_name();
    /// Gives the selection's prefab to `act`, as the file writes it.
    void with_prefab(const Workbench::Chosen& act);
    bool copy();
    void ask_to_delete();

    Session& session_;
    Workbench bench_;
    TreePanel tree_{bench_, [this] { actor_menu(); }};
    Inspector inspector_{bench_};
    std::vector<Command> commands_ = commands();

    AssetBrowser assets_{bench_};
    GraphPanel graph_{bench_};
};

}  // namespace troupe::editor
