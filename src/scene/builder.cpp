#include "scene/builder.hpp"

#include <fmt/core.h>

namespace troupe::detail {
namespace {

/// A hint reads all the siblings, so only the first few faults get one.
constexpr unsigned most_hints = 20;

std::string hint_for(const World& world, Actor holder, std::string_view path) {
    const std::size_t name = path.rfind('/') + 1;
    const std::string_view above = path.substr(0, name == 0 ? 0 : name - 1);
    const std::vector<Actor> siblings = name == 1 && above.empty()
                                            ? world.roots()
                                            : holder.find(name == 0 ? "." : above).children();
    std::vector<std::string> names;
    names.reserve(siblings.size());
    for (const Actor sibling : siblings) {
        names.push_back(sibling.name());
    }
    return suggestion(path.substr(name), std::vector<std::string_view>{names.begin(), names.end()});
}

}  // namespace

Actor Builder::create(const Blueprint& top, Actor parent, std::string_view name, Tags tags) {
    struct Level {
        const Blueprint* blueprint;
        Actor actor;
        std::size_t next = 0;
    };
    const Actor root = create_one(top, parent, name, std::move(tags));
    std::vector<Level> levels;
    if (root && !top.children.empty()) {
        levels.push_back({&top, root});
    }
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.next == level.blueprint->children.size()) {
            levels.pop_back();
            continue;
        }
        const Blueprint& child = *level.blueprint->children[level.next++].blueprint;
        if (const Actor actor = create_one(child, level.actor, child.name, child.tags)) {
            levels.push_back({&child, actor});
        }
    }
    return root;
}

Actor Builder::create_one(const Blueprint& blueprint, Actor parent, std::string_view name,
                          Tags tags) {
    Actor actor;
    faults_.attempt(blueprint.place, [&] {
        actor = assembly_.create(*blueprint.recipe, parent, name, std::move(tags));
        made_.push_back({&blueprint, actor});
    });
    faults_.throw_if_full();
    return actor;
}

void Builder::fill() {
    for (const auto& [blueprint, actor] : made_) {
        for (const Assignment& assignment : blueprint->assignments) {
            // A set-up or a setter may have changed the actor's behaviours, or destroyed it.
            const int place = actor ? table_of(actor).place(*assignment.type->description) : -1;
            if (place >= 0) {
                assign(assignment, behaviour_at(actor, place), faults_);
            }
        }
        faults_.throw_if_full();
    }
    for (const auto& [blueprint, actor] : made_) {
        for (const auto& wire : blueprint->wires) {
            connect(actor, *wire);
            faults_.throw_if_full();
        }
    }
}

void Builder::connect(Actor holder, const Wire& wire) {
    if (const Actor target = holder.find(wire.to)) {
        faults_.attempt(wire.place, [&] { assembly_.wire(holder, target, wire.plan); });
    } else {
        faults_.error(
            wire.to_place,
            fmt::format(R"(there is no actor at "{}", seen from {}{})", wire.to, holder.path(),
                        hints_++ < most_hints ? hint_for(world_, holder, wire.to) : ""));
    }
}

void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults) {
    faults.attempt(assignment.place, [&] {
        write_field(*assignment.field, &behaviour, assignment.value, behaviour.actor());
    });
}

}  // namespace troupe::detail
