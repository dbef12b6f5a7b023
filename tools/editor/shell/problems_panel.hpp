#pragma once

#include "source_line.hpp"

namespace troupe::editor {

/// The scene's faults and the logged problems, and the line of a script that one leads to.
class ProblemsPanel {
public:
    explicit ProblemsPanel(Session& session) : session_{session} {}

    void draw();

private:
    /// Clicking the text selects the actor that `find_actor` returns, and shows the line.
    void show_problem(Severity severity, const std::string& text,
                      const std::function<std::string()>& find_actor);
    void draw_source(const SourceLine& place);

    Session& session_;
    std::optional<SourceLine> place_;
    std::vector<std::string> lines_;
    bool scrolls_ = false;
};

}  // namespace troupe::editor
