#pragma once

#include "opened.hpp"
#include "view/manipulation.hpp"
#include "view/picking.hpp"

#include <troupe/visuals/visuals.hpp>

namespace troupe::test {

inline constexpr editor::Handle along_x{editor::Handle::Kind::axis, 0};
inline constexpr editor::Handle along_y{editor::Handle::Kind::axis, 1};

struct Viewed : Opened {
    using Opened::Opened;

    const DrawList& list() { return session.world().subsystem<Visuals>().draw_list(); }
    std::string picked(glm::vec3 from, glm::vec3 direction = {0, 0, -1}) {
        return session.path_of(editor::pick(session.world(), list(), {from, direction}).actor);
    }
    glm::mat4 matrix(const std::string& path) {
        return session.world().subsystem<Spatial>().world_matrix(session.actor_at(path));
    }

    /// Takes the last selected actor's handle at one offset from it in the world, to another.
    void drag(editor::Tool tool, editor::Handle handle, glm::vec3 from, glm::vec3 to,
              const editor::Snap& snap = {}) {
        const editor::Handles handles =
            editor::Handles::at(tool, matrix(session.selected()), false);
        editor::Manipulation hand{session,
                                  {handles, handle, lens, *lens.pixel(handles.origin + from)}};
        for (const float share : {0.3F, 0.7F, 1.0F}) {
            hand.drag_to(*lens.pixel(handles.origin + glm::mix(from, to, share)), snap);
        }
        hand.commit();
    }

    editor::Lens lens{editor::OrbitCamera{}.camera(), {1600, 1200}};
};

inline bool close_to(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) < 0.02F;
}

}  // namespace troupe::test
