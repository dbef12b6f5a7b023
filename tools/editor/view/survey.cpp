#include "survey.hpp"

#include "picking.hpp"

#include <troupe/behaviours/grid.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <unordered_set>

namespace troupe::editor {
namespace {

/// `LiveScene::authored` is too slow to call for more actors than this.
constexpr std::size_t most_asked = 2000;

void add_connections(Actor actor, const AuthoredActor& authored, std::vector<Connection>& all) {
    const auto has_place = [](Actor other) { return other.path().starts_with('/'); };
    for (const AuthoredWire& wire : authored.wires) {
        if (has_place(wire.target)) {
            all.push_back({actor, wire.target, false,
                           wire.send.empty() ? wire.on : wire.on + " → " + wire.send});
        }
    }
    for (const AuthoredBinding& binding : authored.bindings) {
        if (has_place(binding.source)) {
            all.push_back(
                {binding.source, actor, true, binding.from_property + " → " + binding.property});
        }
    }
}

}  // namespace

Survey survey(World& world, const LiveScene& scene, const std::vector<Actor>& selection) {
    auto& visuals = world.subsystem<Visuals>();
    const auto& spatial = world.subsystem<Spatial>();
    const std::unordered_set<Actor> selected{selection.begin(), selection.end()};
    const std::vector<Actor> actors = subtrees(world.roots());
    Survey found;
    std::size_t asked = 0;
    for (const Actor actor : actors) {
        const bool is_selected = selected.contains(actor);
        const bool asks = (is_selected || actors.size() <= most_asked) && ++asked <= most_asked;
        const auto authored = asks ? scene.authored(actor) : std::nullopt;
        if (authored) {
            add_connections(actor, *authored, found.connections);
        }
        // Markers for all of a model's joints and groups would hide the model.
        const bool inner = authored && authored->written != actor;
        if (!visuals.index_of(actor) &&
            (is_selected || (!inner && spatial.appearance(actor).visible))) {
            found.marked.push_back(actor);
        }
        if (const Grid* grid = actor.get<Grid>(); grid != nullptr && grid->enabled) {
            found.grids.push_back(actor);
        }
    }
    return found;
}

}  // namespace troupe::editor
