#pragma once

#include "handles.hpp"
#include "session.hpp"

namespace troupe::editor {

/// A drag of the selection. Until `commit` it moves the authored actors and leaves the text alone,
/// so that it costs the same in a scene of any size. Without a commit, it puts them back.
class Manipulation {
public:
    Manipulation(Session& session, const HandleDrag& drag);
    Manipulation(const Manipulation&) = delete;
    Manipulation& operator=(const Manipulation&) = delete;
    ~Manipulation() { put_back(); }

    void drag_to(glm::vec2 pixel, const Snap& snap);
    /// Writes the poses, as one step.
    void commit();

    [[nodiscard]] Handle handle() const { return drag_.handle(); }
    /// Whether the actor is carried along.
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

    void put_back() noexcept;

    Session& session_;
    HandleDrag drag_;
    std::vector<Moved> moved_;
};

/// To a grid's crossings, and to whole cells above and below them. With a null grid, to whole
/// metres.
[[nodiscard]] Snap snap_to(World& world, Actor grid);

}  // namespace troupe::editor
