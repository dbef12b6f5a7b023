#pragma once

#include "file_menu.hpp"
#include "panels/panels.hpp"
#include "play_panel.hpp"
#include "viewport.hpp"

#include <list>

namespace troupe::editor {

/// The editor's window: its layout, and a loop that draws only when something has happened.
class Shell {
public:
    /// With a recording, it begins with a debrief. Throws `Error` if that cannot be read.
    Shell(const Registry& registry, const std::string& file, const std::string& recording);

    /// Runs until the user closes the window.
    void run();

private:
    /// The widgets of one open file.
    struct Tab {
        Tab(Shell& shell, std::shared_ptr<Session> open)
            : session{std::move(open)},
              viewport{*session, shell.window_, shell.ui_},
              panels{shell.workspace_, *session} {}

        std::shared_ptr<Session> session;
        Viewport viewport;
        Panels panels;
        PlayPanel play{panels.bench(), panels.graph()};
    };

    /// Makes `tab_` the current session's, and drops the tabs of closed sessions.
    void follow_workspace();
    bool take_events();
    bool update();
    void lay_out();
    void widgets();
    void shortcuts();
    void menu_bar();
    void panes();
    void status_line();
    void show_title();

    Window window_;
    Ui ui_{window_};
    Workspace workspace_;
    FileMenu file_{workspace_};
    std::list<Tab> tabs_;
    Tab* tab_ = nullptr;

    /// The sizes of the panes, in lines of text.
    float left_ = 16;
    float right_ = 25;
    float under_tree_ = 12;
    float under_view_ = 15;
    float under_view_for_graph_ = 22;

    /// The real time taken by this iteration of the loop, and the time since the disk was polled.
    double seconds_ = 0;
    double unpolled_ = 0;
    std::string title_;
};

}  // namespace troupe::editor
