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
    std::size_t own = 0;
    const auto place = [&own](bool inherited) {
        return inherited ? std::nullopt : std::optional{own++};
    };
    for (const AuthoredWire& wire : authored.wires) {
        all.push_back({actor, wire.target, false,
                       wire.send.empty() ? wire.on : wire.on + " → " + wire.send,
                       wire.send.empty() ? wire.on : wire.send, place(wire.inherited)});
    }
    own = 0;
    for (const AuthoredBinding& binding : authored.bindings) {
        all.push_back({binding.source,
                       actor,
                       true,
                       binding.from_property + " → " + binding.property,
                       {},
                       place(binding.inherited)});
    }
}

}  // namespace

std::vector<Connection> connections_of(const LiveScene& scene, const std::vector<Actor>& actors) {
    std::vector<Connection> all;
    for (const Actor actor : actors) {
        if (const std::optional<AuthoredActor> authored = scene.authored(actor)) {
            add_connections(actor, *authored, all);
        }
    }
    return all;
}

std::vector<Actor> actors_to_ask(World& world, const std::vector<Actor>& selection) {
    std::vector<Actor> actors =
        world.statistics().actors <= most_asked ? subtrees(world.roots()) : selection;
    actors.resize(std::min(actors.size(), most_asked));
    return actors;
}

Survey survey(World& world, const LiveScene& scene, const std::vector<Actor>& selection) {
    auto& visuals = world.subsystem<Visuals>();
    const auto& spatial = world.subsystem<Spatial>();
    const std::unordered_set<Actor> selected{selection.begin(), selection.end()};
    Survey found;
    // Markers for all of a model's joints and groups would hide the model.
    std::unordered_set<Actor> inner;
    for (const Actor actor : actors_to_ask(world, selection)) {
        if (const std::optional<AuthoredActor> authored = scene.authored(actor)) {
            add_connections(actor, *authored, found.connections);
            inner.insert(authored->written != actor ? actor : Actor{});
        }
    }
    std::erase_if(found.connections, [](const Connection& it) {
        return !it.from.path().starts_with('/') || !it.to.path().starts_with('/');
    });
    for (const Actor actor : subtrees(world.roots())) {
        if (!visuals.index_of(actor) &&
            (selected.contains(actor) ||
             (!inner.contains(actor) && spatial.appearance(actor).visible))) {
            found.marked.push_back(actor);
        }
        if (const Grid* grid = actor.get<Grid>(); grid != nullptr && grid->enabled) {
            found.grids.push_back(actor);
        }
    }
    return found;
}

}  // namespace troupe::editor
