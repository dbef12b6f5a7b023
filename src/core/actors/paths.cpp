#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

namespace troupe::core {
namespace {

/// The actor in that slot, as the caller may see it.
Actor seen_in(Lane& lane, std::uint32_t slot) {
    if (slot == no_slot) {
        return {};
    }
    return lane.actor(lane.hidden() ? lane.snapshot().entry(slot).key : lane.actors().key(slot));
}

Actor child_of(Lane& lane, std::uint32_t parent, std::string_view name) {
    if (!lane.hidden()) {
        return seen_in(lane, lane.names().child(parent, name));
    }
    if (!ext::is_numbered(name)) {
        return seen_in(lane, lane.snapshot().child(parent, name));
    }
    Actor found;
    {
        const ExclusiveLock lock{lane.engine().world()};
        found = child_of(lane, parent, name);
    }
    return found ? found : Actor{};
}

Actor root_named(Engine& engine, std::string_view name) {
    // NOLINTNEXTLINE(modernize-loop-convert): lanes may be added while this lane waits.
    for (std::uint32_t number = 0; number < engine.lanes().size(); ++number) {
        if (const Actor root = child_of(engine.lanes().at(number), no_slot, name);
            root != Actor{}) {
            return root;
        }
    }
    return {};
}

}  // namespace

Actor parent_of(Actor actor) {
    Lane& lane = *lane_of(actor);
    const std::uint32_t slot = slot_of(actor);
    return seen_in(lane, lane.hidden() ? lane.snapshot().entry(slot).parent
                                       : lane.actors().tree_links()[slot].parent);
}

Actor follow_path(Engine& engine, Actor from, std::string_view path) {
    const Actor found = follow_path_or_away(engine, from, path);
    return found.away() ? Actor{} : found;
}

Actor follow_path_or_away(Engine& engine, Actor from, std::string_view path) {
    if (path.empty()) {
        return {};
    }
    if (path.front() == '@') {
        for (const Type* type : engine.catalog().subsystems()) {
            if (type->name == path.substr(1)) {
                return start_subsystem(engine.world(), *type).actor();
            }
        }
        return {};
    }
    if (path.front() == '/' && engine.scene_root() != Actor{} && path.size() > 1) {
        if (const Actor inside = follow_path(engine, engine.scene_root(), path.substr(1))) {
            return inside;
        }
    }
    Actor at = path.front() == '/' ? Actor{} : from;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name == "..") {
            if (at == Actor{}) {
                return {};
            }
            at = parent_of(at);
        } else if (!name.empty() && name != ".") {
            at = at == Actor{} ? root_named(engine, name)
                               : child_of(*lane_of(at), slot_of(at), name);
            if (at == Actor{}) {
                return {};
            }
        }
    }
    return at;
}

}  // namespace troupe::core
