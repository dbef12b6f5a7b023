#pragma once

#include "file_menu.hpp"
#include "panels/panels.hpp"
#include "play_panel.hpp"
#include "viewport.hpp"

namespace troupe::editor {

/// The editor's window: its layout, and a loop that draws only when something has happened.
class Shell {
public:
    Shell(const Registry& registry, const std::string& file);

    /// Runs until the user closes the window.
    void run();

private:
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
    Session session_;
    Viewport viewport_{session_, window_, ui_};
    PlayPanel play_{session_};
    FileMenu file_{session_};
    Panels panels_{session_};

    /// The sizes of the panes, in lines of text.
    float left_ = 16;
    float right_ = 25;
    float under_tree_ = 12;
    float under_view_ = 15;

    /// The real time taken by this iteration of the loop, and the time since the disk was polled.
    double seconds_ = 0;
    double unpolled_ = 0;
    std::string title_;
};

}  // namespace troupe::editor
