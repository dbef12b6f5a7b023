#pragma once

#include "handles.hpp"
#include "session.hpp"

namespace troupe::editor {

/// A drag of the selection. Until `commit`, the drag moves the authored actors and leaves the text
/// alone, so it costs the same in a scene of any size. Without a commit, the actors are put back.
class Manipulation {
public:
    Manipulation(Session& session, const HandleDrag& drag);
    Manipulation(const Manipulation&) = delete;
    Manipulation& operator=(const Manipulation&) = delete;
    ~Manipulation() { restore_poses(); }

    void drag_to(glm::vec2 pixel, const Snap& snap, SnapSteps steps = {});
    /// Writes the poses to the document, as one undo step.
    void commit();

    [[nodiscard]] Handle handle() const { return drag_.handle(); }
    /// Whether the drag moves the actor, directly or through an ancestor.
    [[nodiscard]] bool moves(Actor actor) const;

private:
    struct Moved {
        std::string path{};
        Actor actor{};
        glm::mat4 parent{1};
        bool had_pose = false;
        LocalPose before{};
        LocalPose now{};
    };

    void restore_poses() noexcept;

    Session& session_;
    HandleDrag drag_;
    std::vector<Moved> moved_;
};

/// Snaps to a grid's intersections, and to whole cells above and below them. With a null grid,
/// snaps to multiples of `metres`.
[[nodiscard]] Snap snap_to(World& world, Actor grid, float metres = 1);

}  // namespace troupe::editor
