#pragma once

#include "panels/tree_rows.hpp"
#include "panels/workbench.hpp"

#include <unordered_set>

namespace troupe::editor {

/// The tree of the actors that are shown. A frame's cost depends on the visible rows, not on the
/// total.
class TreePanel {
public:
    /// `menu` draws the items of the right-click menu.
    TreePanel(Workbench& bench, Workbench::Task menu)
        : bench_{bench}, session_{bench.session}, menu_{std::move(menu)} {}

    void draw();

    void start_search();
    void start_renaming();
    /// `walk` moves the selection up or down by rows. `fold` expands or collapses the selected
    /// actor.
    void walk(int by);
    void fold(bool open);
    void select_all();

private:
    void follow_selection();
    void draw_search();
    void draw_row(std::size_t index);
    void draw_name(std::size_t index);
    void draw_eye(std::size_t index);
    void click(std::size_t index);
    void drag_and_drop(std::size_t index);
    void draw_blank_space();
    void drop(std::string parent, std::string before);

    Workbench& bench_;
    Session& session_;
    Workbench::Task menu_;
    TreeRows rows_{session_};

    std::vector<std::string> selection_;
    std::unordered_set<std::string> selected_;
    /// The row to bring into view.
    std::optional<std::size_t> scroll_to_row_;
    std::string search_;
    bool search_wanted_ = false;
    std::string renaming_;
    std::string new_name_;
    bool renaming_begun_ = false;
    bool menu_wanted_ = false;
    std::vector<std::string> dragged_;
};

}  // namespace troupe::editor
