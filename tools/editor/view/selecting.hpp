#pragma once

// Commands on the selection that need the picture. `list` must be the shown world's latest.

#include "lens.hpp"
#include "session.hpp"

namespace troupe::editor {

/// The paths of the actors whose meshes or markers have their middles between two pixels. A part of
/// a prefab or a model stands for its instance.
[[nodiscard]] std::vector<std::string> actors_in_box(Session& session, const DrawList& list,
                                                     const std::vector<Actor>& marked,
                                                     const Lens& lens, glm::vec2 from,
                                                     glm::vec2 to);

/// Places a prefab, a model or a preset at a point, and raises it if its origin is in its middle.
bool place_on_surface(Session& session, const std::string& prefab, glm::vec3 point);

/// Lets each selected actor fall straight down onto the first mesh under it, or else onto the
/// ground at height 0. One that is sunk into a surface by less than half is raised.
bool drop_selection(Session& session, const DrawList& list);

}  // namespace troupe::editor
