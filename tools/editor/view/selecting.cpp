#include "selecting.hpp"

#include "document/actor_paths.hpp"
#include "figures.hpp"
#include "panels/actor_commands.hpp"
#include "picking.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

/// The height of the highest surface under the box's middle, or under a point near a corner.
float surface_under(World& world, const DrawList& list, const Box& box,
                    const std::vector<Actor>& falling) {
    const auto is_still = [&](Actor actor) {
        return std::ranges::none_of(falling, [&](Actor top) { return ext::is_within(actor, top); });
    };
    const glm::vec3 reach = (box.max - box.min) * 0.49F;
    std::optional<float> highest;
    for (const glm::vec3 side : {glm::vec3{0}, {-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}, {1, 0, 1}}) {
        const glm::vec3 from = box.centre() + (reach * side) + glm::vec3{0, 1e-3F, 0};
        if (const Hit hit = pick(world, list, {from, {0, -1, 0}}, is_still); hit.actor) {
            highest = std::max(highest.value_or(from.y - hit.distance), from.y - hit.distance);
        }
    }
    return highest.value_or(0);
}

void raise(Session& session, Document& document, Actor actor, float metres) {
    constexpr float precision = 1e-4F;
    const auto& spatial = session.world().subsystem<Spatial>();
    glm::vec3 position = glm::inverse(spatial.world_matrix(actor.parent())) *
                         (spatial.world_matrix(actor)[3] + glm::vec4{0, metres, 0, 0});
    for (int axis = 0; axis < 3; ++axis) {
        position[axis] = rounded(position[axis], precision);
    }
    if (actor && std::abs(metres) > precision) {
        document.contents().set(session.path_of(actor), "position", position);
    }
}

}  // namespace

std::vector<std::string> actors_in_box(Session& session, const DrawList& list,
                                       const std::vector<Actor>& marked, const Lens& lens,
                                       glm::vec2 from, glm::vec2 to) {
    World& world = session.shown();
    std::vector<std::string> paths;
    const auto consider = [&](Actor actor, glm::vec3 middle) {
        const std::optional<glm::vec2> pixel = lens.pixel(middle);
        if (pixel && glm::clamp(*pixel, glm::min(from, to), glm::max(from, to)) == *pixel) {
            std::string path = session.path_of(actor);
            while (session.actor_at(path) && !session.document().actors().writes(path)) {
                path = parent_path(path);
            }
            paths.push_back(std::move(path));
        }
    };
    each_mesh(world, list, [&](Actor actor, const Box& box) {
        // A floor's middle may be in the box, while the floor reaches far beyond it.
        const auto corner = lens.pixel(box.min);
        const auto opposite = lens.pixel(box.max);
        if (corner && opposite && glm::distance(*corner, *opposite) < 2 * glm::distance(from, to)) {
            consider(actor, box.centre());
        }
    });
    for (const Actor actor : marked) {
        consider(actor, world.subsystem<Spatial>().world_matrix(actor)[3]);
    }
    // A prefab's top holds everything else.
    std::erase(paths, paths.size() > 1 ? session.top() : "");
    return outermost(paths);
}

bool place_on_surface(Session& session, const std::string& prefab, glm::vec3 point) {
    session.edit([](Document& document) { document.begin_gesture(); });
    const bool done = place_prefab(session, prefab, point);
    World& world = session.world();
    if (const Actor placed = session.actor_at(session.selected()); done && placed) {
        const Box box = bounds_of(world, world.subsystem<Visuals>().draw_list(), {placed});
        if (box.min.y < point.y && box.max.y > point.y + 0.01F) {
            session.edit(
                [&](Document& document) { raise(session, document, placed, point.y - box.min.y); });
        }
    }
    session.edit([](Document& document) { document.end_gesture(); });
    return done;
}

bool drop_selection(Session& session, const DrawList& list) {
    World& world = session.world();
    std::vector<Actor> falling;
    for (const std::string& path : outermost(session.selection())) {
        falling.push_back(session.actor_at(path));
    }
    return session.edit([&](Document& document) {
        document.edit("Drop", [&] {
            for (const Actor actor : falling) {
                const Box box = bounds_of(world, list, {actor});
                raise(session, document, actor,
                      surface_under(world, list, box, falling) - box.min.y);
            }
        });
    });
}

}  // namespace troupe::editor
