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

    /// Until the user closes it.
    void run();

private:
    bool take_events();
    bool go_on();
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

    /// In lines of text.
    float left_ = 16;
    float right_ = 25;
    float under_tree_ = 12;
    float under_view_ = 15;

    /// Real time in this round of the loop, and since the disk was looked at.
    double seconds_ = 0;
    double unpolled_ = 0;
    std::string title_;
};

}  // namespace troupe::editor
