#pragma once

#include "session.hpp"

namespace troupe::editor {

/// The contents of the side panes.
class Panels {
public:
    explicit Panels(Session& session) : session_{session} {}

    void tree();
    void inspector() {}
    void prefabs() {}
    void actor_menu() {}
    void shortcuts() {}

private:
    Session& session_;
};

}  // namespace troupe::editor
