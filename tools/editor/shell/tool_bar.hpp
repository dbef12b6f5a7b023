#pragma once

#include "session.hpp"
#include "view/handles.hpp"

namespace troupe::editor {

/// The choice of what a drag in the viewport does.
class ToolBar {
public:
    explicit ToolBar(Session& session) : session_{session} {}

    /// `grids` are those that can be snapped to.
    void draw(const std::vector<Actor>& grids);
    /// During a drag, only the snap can change.
    void shortcuts(bool dragging);

    /// The handles of the selection, which must not be empty.
    [[nodiscard]] Handles handles_of(const std::vector<Actor>& selection) const;
    /// Holding Ctrl reverses the setting.
    [[nodiscard]] bool snaps() const;
    /// Empty while a drag does not snap.
    [[nodiscard]] Snap snap(const std::vector<Actor>& grids) const;
    [[nodiscard]] SnapSteps steps() const { return steps_; }

private:
    [[nodiscard]] Actor active_grid(const std::vector<Actor>& grids) const;
    void choose_snap(const std::vector<Actor>& grids);

    Session& session_;
    Tool tool_ = Tool::move;
    bool own_axes_ = false;
    bool shares_pivot_ = true;
    bool snaps_ = false;
    /// A move snaps to this many metres if they have been chosen, and otherwise to a grid.
    std::optional<float> metres_;
    std::string grid_;
    SnapSteps steps_;
};

}  // namespace troupe::editor
