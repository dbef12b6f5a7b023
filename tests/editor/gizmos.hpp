#pragma once

#include "view/field_drag.hpp"
#include "viewed.hpp"

namespace troupe::test {

inline editor::Figures gizmos_of(Viewed& viewed, const std::string& path, glm::vec3 body = {}) {
    editor::Figures figures;
    add_gizmos(viewed.session.world(), viewed.session.document().types(),
               viewed.session.actor_at(path), body, viewed.lens, figures);
    return figures;
}

/// Drags the handle that is at the first point of the world through the others, with snapping.
/// Returns its property and what the file then says.
inline std::string drag_gizmo(Viewed& viewed, const std::string& path,
                              const std::vector<glm::vec3>& points, glm::vec3 body = {}) {
    const editor::Figures figures = gizmos_of(viewed, path, body);
    const editor::FieldHandle* handle = figures.handle_at(*viewed.lens.pixel(points.front()), 1);
    REQUIRE(handle != nullptr);
    editor::FieldDrag drag{viewed.session, *handle};
    for (const glm::vec3 point : points) {
        drag.drag_to(*viewed.lens.pixel(point), true);
    }
    drag.commit();
    return handle->property + ' ' +
           viewed.session.document()
               .contents()
               .value(path, handle->property)
               .value_or("unset")
               .text();
}

}  // namespace troupe::test
