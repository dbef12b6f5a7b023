#include "manipulation.hpp"

#include <troupe/behaviours/grid.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <unordered_set>

namespace troupe::editor {
namespace {

/// Sets the properties by name, so that anything that observes them is notified.
void show(Actor actor, const LocalPose& from, const LocalPose& to) {
    if (from.position != to.position) {
        actor.set("position", to.position);
    }
    if (from.rotation != to.rotation) {
        actor.set("rotation", to.rotation);
    }
    if (from.scale != to.scale) {
        actor.set("scale", to.scale);
    }
}

void write(Document& document, const std::string& path, const LocalPose& from,
           const LocalPose& to) {
    if (from.position != to.position) {
        document.contents().set(path, "position", to.position);
    }
    if (from.rotation != to.rotation) {
        document.contents().set(path, "rotation", tidy_degrees(to.rotation));
    }
    if (from.scale != to.scale) {
        const bool even = to.scale == glm::vec3{to.scale.x};
        document.contents().set(path, "scale", even ? Value{to.scale.x} : Value{to.scale});
    }
}

}  // namespace

Manipulation::Manipulation(Session& session, const HandleDrag& drag)
    : session_{session}, drag_{drag} {
    const auto& spatial = session.world().subsystem<Spatial>();
    std::unordered_set<Actor> selected;
    for (const std::string& path : session.selection()) {
        if (const Actor actor = session.actor_at(path)) {
            const Hierarchy* pose = actor.get<Hierarchy>();
            const LocalPose before =
                pose != nullptr ? LocalPose{pose->position(), pose->rotation(), pose->scale()}
                                : LocalPose{};
            moved_.push_back({path, actor, spatial.world_matrix(actor.parent()), pose != nullptr,
                              before, before});
            selected.insert(actor);
        }
    }
    std::erase_if(moved_, [&](const Moved& one) {
        Actor above = one.actor.parent();
        while (above && !selected.contains(above)) {
            above = above.parent();
        }
        return above.alive();
    });
}

bool Manipulation::moves(Actor actor) const {
    while (actor && std::ranges::find(moved_, actor, &Moved::actor) == moved_.end()) {
        actor = actor.parent();
    }
    return actor.alive();
}

void Manipulation::drag_to(glm::vec2 pixel, const Snap& snap, SnapSteps steps) {
    drag_.drag_to(pixel, snap, steps);
    for (Moved& one : moved_) {
        const LocalPose now = drag_.applied(one.before, one.parent);
        try {
            show(one.actor, one.now, now);
            one.now = now;
        } catch (const Error& error) {
            session_.say(Severity::error, error.what());
        }
    }
}

void Manipulation::commit() {
    const std::vector<Moved> moved = moved_;
    // Restore the poses first. The edit may be refused, and the world must then match the text.
    restore_poses();
    if (std::ranges::all_of(moved, [](const Moved& one) { return one.now == one.before; })) {
        return;
    }
    const std::string what =
        moved.size() == 1 ? moved.front().path : std::to_string(moved.size()) + " actors";
    session_.edit([&](Document& document) {
        document.edit("Drag " + what, [&] {
            for (const Moved& one : moved) {
                write(document, one.path, one.before, one.now);
            }
        });
    });
}

void Manipulation::restore_poses() noexcept {
    for (const Moved& one : std::exchange(moved_, {})) {
        try {
            show(one.actor, one.now, one.before);
            if (!one.had_pose) {
                one.actor.remove<Hierarchy>();
            }
        } catch (const std::exception& error) {
            session_.say(Severity::error, error.what());
        }
    }
}

Snap snap_to(World& world, Actor grid, float metres) {
    if (!grid) {
        return [metres](glm::vec3 point) { return glm::round(point / metres) * metres; };
    }
    const glm::mat3 axes{world.subsystem<Spatial>().world_matrix(grid)};
    const glm::vec3 up = glm::normalize(glm::cross(axes[2], axes[0]));
    const float cell = glm::length(axes[0]) * grid.peek(&Grid::spacing).value_or(1);
    return [&world, grid, up, cell](glm::vec3 point) {
        const glm::vec3 crossing = Grid::snap(world, grid, point);
        const float height = std::round(glm::dot(point - crossing, up) / cell) * cell;
        return std::isfinite(height) ? crossing + (up * height) : point;
    };
}

}  // namespace troupe::editor
