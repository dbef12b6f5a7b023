#include "panels/actor_commands.hpp"

#include "document/actor_paths.hpp"
#include "panels/presets.hpp"
#include "view/lens.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/spatial/spatial.hpp>

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

using Paths = std::vector<std::string>;

bool edit_and_select(Session& session, std::string_view label,
                     const std::function<Paths(Document&)>& change) {
    Paths result;
    const bool done = session.edit(
        [&](Document& document) { document.edit(label, [&] { result = change(document); }); });
    if (done) {
        session.select(std::move(result));
    }
    return done;
}

glm::dmat4 matrix_at(Session& session, const std::string& path) {
    return session.world().subsystem<Spatial>().world_matrix(session.actor_at(path));
}

/// Rounds away the error that multiplying floats leaves.
glm::vec3 without_noise(glm::dvec3 vector) {
    constexpr double steps = 1e5;
    return glm::round(vector * steps) / steps;
}

/// Moves new actors, whose parent is the session's top, by the way from there to that point.
void shift_to(Session& session, Document& document, const Paths& actors,
              std::optional<glm::vec3> at) {
    const float steps = at ? 100 : 10;
    const glm::vec3 local =
        glm::inverse(matrix_at(session, session.top())) * glm::dvec4{at.value_or(session.focus), 1};
    const glm::vec3 shift = glm::round(local * steps) / steps;
    for (const std::string& path : glm::length(shift) > 0 ? actors : Paths{}) {
        const Value own = document.contents().value(path, "position").value_or(glm::vec3{0});
        document.contents().set(path, "position", without_noise(own.as<glm::vec3>() + shift));
    }
}

Paths place(Session& session, Document& document, const std::string& prefab,
            const std::string& parent) {
    const Preset* preset = preset_named(prefab);
    return preset != nullptr && std::ranges::count(session.scene().prefab_names(), prefab) == 0
               ? document.clipboard().paste(std::string{preset->scene}, parent).actors
               : Paths{document.actors().place(parent, prefab)};
}

struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

Pose pose_of(Actor actor) {
    const Hierarchy* own = actor.get<Hierarchy>();
    return own != nullptr ? Pose{own->position(), own->rotation(), own->scale()} : Pose{};
}

/// `change` transforms from the old parent's space to the new parent's space.
Pose reparented_pose(const Pose& pose, const glm::dmat4& change, bool& sheared) {
    constexpr double square_enough = 1e-4;
    glm::dmat3 axes = glm::dmat3{change} * glm::mat3_cast(glm::dquat{pose.rotation});
    glm::dvec3 stretch{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (stretch.x * stretch.y * stretch.z == 0) {
        return {without_noise(change * glm::dvec4{pose.position, 1}), pose.rotation, glm::vec3{0}};
    }
    stretch.x *= glm::determinant(axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] /= stretch[axis];
    }
    sheared = sheared || std::abs(glm::determinant(axes) - 1) > square_enough;
    return {without_noise(change * glm::dvec4{pose.position, 1}),
            glm::normalize(glm::quat_cast(axes)), without_noise(stretch * glm::dvec3{pose.scale})};
}

/// The middle of the actors' places, in the parent's frame, and no higher than the lowest.
glm::vec3 origin_among(Session& session, const Paths& actors, const std::string& parent) {
    const glm::dmat4 to_local = glm::inverse(matrix_at(session, parent));
    Box places;
    for (const std::string& path : actors) {
        if (session.actor_at(path).has<Hierarchy>()) {
            places.add(to_local * matrix_at(session, path)[3]);
        }
    }
    const glm::vec3 middle{places.centre().x, places.min.y, places.centre().z};
    return places.empty() ? glm::vec3{0} : without_noise(glm::round(middle * 100.0F) / 100.0F);
}

/// Writes the local pose with which the actor keeps its world pose under another parent, or under
/// a point in that parent.
void keep_world(Session& session, Document& document, const std::string& path,
                const std::string& parent, bool& sheared, glm::dvec3 origin = glm::dvec3{0}) {
    const Actor actor = session.actor_at(path);
    const glm::dmat4 from = session.world().subsystem<Spatial>().world_matrix(actor.parent());
    const glm::dmat4 to = glm::translate(matrix_at(session, parent), origin);
    if (from == to || (!actor.has<Hierarchy>() && actor.children().empty())) {
        return;
    }
    if (glm::determinant(to) == 0) {
        throw Error{'"' + last_part(parent) +
                    "\" is scaled to nothing, so nothing can stay put in it"};
    }
    const Pose before = pose_of(actor);
    const Pose after = reparented_pose(before, glm::inverse(to) * from, sheared);
    if (after.position != without_noise(before.position)) {
        document.contents().set(path, "position", after.position);
    }
    constexpr float same_turn = 1e-6F;
    if (std::min(glm::length(after.rotation - before.rotation),
                 glm::length(after.rotation + before.rotation)) > same_turn) {
        document.contents().set(path, "rotation", after.rotation);
    }
    if (after.scale != without_noise(before.scale)) {
        document.contents().set(path, "scale", after.scale);
    }
}

/// Whether the actor would be visible if this file did not set its "visible" property.
bool shown_by_default(Session& session, Actor actor) {
    const AuthoredActor authored = session.scene().authored(actor).value_or(AuthoredActor{});
    for (const AuthoredBehaviour& behaviour : authored.behaviours) {
        for (const AuthoredProperty& property : behaviour.properties) {
            if (property.field->well_known && property.field->name == "visible" &&
                !property.inherited.is_null()) {
                return property.inherited.as<bool>();
            }
        }
    }
    return session.world().subsystem<Spatial>().appearance(actor.parent()).visible;
}

/// A prefab's wires and bindings cannot be changed for one instance, so they may still lead from a
/// copy to an original.
void warn_of_inherited_links(Session& session, const Paths& originals) {
    const auto warn_if_original = [&](Actor holder, Actor other) {
        const std::string path = session.path_of(other);
        if (std::ranges::any_of(originals, [&](const auto& top) { return is_within(path, top); })) {
            session.say(Severity::warning, session.path_of(holder) + " is still joined to " + path +
                                               ", since its prefab names that");
        }
    };
    std::vector<Actor> waiting;
    for (const std::string& copy : session.selection()) {
        waiting.push_back(session.actor_at(copy));
    }
    while (!waiting.empty()) {
        const Actor actor = waiting.back();
        waiting.pop_back();
        std::ranges::copy(actor.children(), std::back_inserter(waiting));
        const AuthoredActor authored = session.scene().authored(actor).value_or(AuthoredActor{});
        for (const AuthoredWire& wire : authored.wires) {
            warn_if_original(actor, wire.target);
        }
        for (const AuthoredBinding& binding : authored.bindings) {
            warn_if_original(actor, binding.source);
        }
    }
}

}  // namespace

bool add_actor(Session& session, const std::string& parent) {
    return edit_and_select(session, {}, [&](Document& document) {
        const Paths added{document.actors().add_actor(parent.empty() ? session.top() : parent)};
        shift_to(session, document, parent.empty() ? added : Paths{}, {});
        return added;
    });
}

bool place_prefab(Session& session, const std::string& prefab, std::optional<glm::vec3> at) {
    return edit_and_select(session, "Place " + prefab, [&](Document& document) {
        const Paths placed = place(session, document, prefab, session.top());
        shift_to(session, document, placed, at);
        return placed;
    });
}

bool place_inside(Session& session, const std::string& prefab, const std::string& parent) {
    return edit_and_select(session, "Place " + prefab, [&](Document& document) {
        return place(session, document, prefab, parent);
    });
}

std::string copy_selection(Session& session) try {
    std::string text = session.document().clipboard().copy(session.selection());
    session.say(Severity::info, "Copied");
    return text;
} catch (const Error& error) {
    session.say(Severity::error, error.what());
    return {};
}

bool paste(Session& session, const std::string& text, const std::string& parent) {
    Clipboard::Pasted pasted;
    const bool has_types = session.edit([&](Document& document) {
        document.begin_gesture();
        document.clipboard().paste_declarations(text);
    });
    const bool done =
        has_types && edit_and_select(session, {}, [&](Document& document) {
            pasted = document.clipboard().paste(text, parent.empty() ? session.top() : parent);
            return pasted.actors;
        });
    const Notice said = session.status();
    session.edit([&](Document& document) {
        done ? document.end_gesture() : document.cancel_gesture();
        if (!done) {
            throw Error{said.text};
        }
    });
    if (done && !pasted.missing.empty()) {
        session.say(Severity::warning,
                    fmt::format("Pasted without what led to {}, which this file lacks",
                                fmt::join(pasted.missing, ", ")));
    }
    return done;
}

bool rename_actor(Session& session, const std::string& actor, const std::string& name) {
    const bool is_open_prefab = actor == session.opened_prefab();
    const bool done = edit_and_select(session, {}, [&](Document& document) {
        return Paths{document.actors().rename(actor, name)};
    });
    return done && (!is_open_prefab || session.open_prefab(name));
}

bool duplicate_selection(Session& session) {
    const Paths originals = session.selection();
    const bool done = edit_and_select(
        session, {}, [&](Document& document) { return document.actors().duplicate(originals); });
    if (done) {
        warn_of_inherited_links(session, originals);
    }
    return done;
}

bool delete_selection(Session& session) {
    const auto is_spawned = [&](const std::string& path) {
        return session.shown_at(path) && !session.actor_at(path);
    };
    if (std::ranges::any_of(session.selection(), is_spawned)) {
        session.say(Severity::info, "Only the game can destroy an actor that is not in the file");
        return false;
    }
    const bool done = edit_and_select(session, {}, [&](Document& document) {
        document.actors().remove_actors(session.selection());
        return Paths{};
    });
    if (!done) {
        session.say(Severity::error, "Not deleted, since then: " + session.status().text);
    }
    return done;
}

bool make_prefab_of_selection(Session& session, const std::string& name) {
    return edit_and_select(session, "Make the prefab " + name, [&](Document& document) {
        Paths parts = outermost(session.selection());
        const std::string parent = parts.empty() ? "" : parent_path(parts.front());
        const glm::vec3 origin =
            parts.size() > 1 ? origin_among(session, parts, parent) : glm::vec3{0};
        bool sheared = false;
        for (const std::string& part : parts) {
            keep_world(session, document, part, parent, sheared, origin);
        }
        if (std::ranges::count(parts, parent, parent_path) != std::ssize(parts)) {
            parts = document.actors().move(parts, parent);
        }
        const std::string instance = document.actors().make_prefab(parts, name);
        if (origin != glm::vec3{0}) {
            document.contents().set(instance, "position", origin);
        }
        return Paths{instance};
    });
}

bool reparent(Session& session, const Paths& actors, std::string parent,
              const std::string& before) {
    parent = parent.empty() ? session.top() : parent;
    const Paths tops = outermost(actors);
    bool sheared = false;
    const bool done = edit_and_select(session, "Move in the tree", [&](Document& document) {
        for (const std::string& top : tops) {
            keep_world(session, document, top, parent, sheared);
        }
        return document.actors().move(tops, parent, before);
    });
    if (done && sheared) {
        session.say(Severity::warning,
                    "the parents are stretched unevenly, so the shape has changed");
    }
    return done;
}

std::string next_sibling(const Session& session, const std::string& actor) {
    const Paths siblings = session.document().actors().children(parent_path(actor));
    const auto found = std::ranges::find(siblings, last_part(actor));
    return siblings.end() - found > 1 ? child_path(parent_path(actor), *(found + 1)) : "";
}

bool shift_actor(Session& session, const std::string& actor, int by) {
    const std::string parent = parent_path(actor);
    const Paths siblings = session.document().actors().children(parent);
    const auto place = std::ranges::find(siblings, last_part(actor)) - siblings.begin();
    const auto before = place + (by < 0 ? -1 : 2);
    if (place < std::ssize(siblings) && (before < 0 || before > std::ssize(siblings))) {
        return false;
    }
    const bool last = before < 0 || before >= std::ssize(siblings);
    return reparent(session, {actor}, parent, last ? "" : child_path(parent, siblings[before]));
}

bool toggle_visible(Session& session, const Paths& actors) {
    const auto& spatial = session.world().subsystem<Spatial>();
    const bool show =
        !actors.empty() && !spatial.appearance(session.actor_at(actors.back())).visible;
    return session.edit([&](Document& document) {
        document.edit(show ? "Show" : "Hide", [&] {
            for (const std::string& path : outermost(actors)) {
                if (shown_by_default(session, session.actor_at(path)) == show) {
                    document.contents().revert(path, "visible");
                } else {
                    document.contents().set(path, "visible", show);
                }
            }
        });
    });
}

}  // namespace troupe::editor
