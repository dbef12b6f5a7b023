#include "create/tree_maker.hpp"

#include <algorithm>

namespace troupe::scene {

Actor TreeMaker::create(const Blueprint& top, Actor parent, std::string_view name,
                        const core::Tags& tags, std::string_view lane) {
    const Actor root = create_one(top, parent, name, tags, lane);
    if (!top.children.empty() && root) {
        create_below(top, root);
    }
    return root;
}

void TreeMaker::create_below(const Blueprint& top, Actor root) {
    struct Level {
        const Blueprint* blueprint;
        Actor actor;
        std::size_t next = 0;
    };
    std::vector<Level> levels{{&top, root}};
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.next == level.blueprint->children.size()) {
            levels.pop_back();
            continue;
        }
        const Blueprint& child = *level.blueprint->children[level.next++].blueprint;
        for (const Child& below :
             std::span{child.children}.first(std::min<std::size_t>(child.children.size(), 8))) {
            prefetch(below.blueprint.get());
        }
        if (child.children.empty()) {
            wait(child, 1, level.actor, {}, {child.name, &child.tags});
        } else if (const Actor actor = create_one(child, level.actor, child.name, child.tags)) {
            levels.push_back({&child, actor});
        }
    }
    create_waiting();
}

Actor TreeMaker::create_one(const Blueprint& blueprint, Actor parent, std::string_view name,
                            const core::Tags& tags, std::string_view lane) {
    create_waiting();
    Actor actor;
    faults_.attempt(blueprint.place, [&] {
        actor = batch_.create(recipe_of(blueprint), parent, name, tags, lane);
        made_.push_back({&blueprint, actor});
    });
    faults_.throw_if_full();
    return actor;
}

const core::Recipe& TreeMaker::recipe_of(const Blueprint& blueprint) {
    if (blueprint.recipe != last_asked_ || blueprint.recipe->outdated) {
        last_recipe_ = &recipe_in(core::catalog_of(world_), blueprint);
        last_asked_ = blueprint.recipe;
    }
    return *last_recipe_;
}

void TreeMaker::create_soon(const Blueprint& top, Actor parent, std::string_view name,
                            const core::Tags& tags, std::string_view lane) {
    if (top.children.empty()) {
        wait(top, 1, parent, lane, {name, &tags});
    } else {
        create(top, parent, name, tags, lane);
    }
}

void TreeMaker::wait(const Blueprint& blueprint, std::size_t copies, Actor parent,
                     std::string_view lane, core::Labels labels) {
    std::vector<const Blueprint*>& blueprints = waiting_.blueprints;
    if (!blueprints.empty() &&
        (blueprints.size() >= core::most_at_once || blueprints.back()->recipe != blueprint.recipe ||
         waiting_.parent != parent || waiting_.lane != lane)) {
        create_waiting();
    }
    waiting_.parent = parent;
    waiting_.lane = lane;
    for (; copies > 0; --copies) {
        blueprints.push_back(&blueprint);
        waiting_.labels.push_back(labels);
    }
}

void TreeMaker::create_waiting() {
    const std::span<const core::Labels> labels = waiting_.labels;
    waiting_.actors.resize(std::max(waiting_.actors.size(), labels.size()));
    for (std::size_t done = 0; done < labels.size();) {
        const Blueprint& first = *waiting_.blueprints[done];
        std::size_t count = 0;
        faults_.attempt(first.place, [&] {
            count = batch_.create_some(recipe_of(first), waiting_.parent, waiting_.lane,
                                       labels.subspan(done), waiting_.actors);
        });
        faults_.throw_if_full();
        for (std::size_t index = 0; index < count; ++index) {
            made_.push_back({waiting_.blueprints[done + index], waiting_.actors[index]});
        }
        done += std::max<std::size_t>(count, 1);
    }
    waiting_.blueprints.clear();
    waiting_.labels.clear();
}

void TreeMaker::create_afresh(const Blueprint& top, std::size_t count, Actor parent,
                              std::string_view name, const core::Tags& tags,
                              std::string_view lane) {
    made_.clear();
    if (top.children.empty() && count > 1) {
        wait(top, count, parent, lane, {name, &tags});
        create_waiting();
        return;
    }
    for (; count > 0 && !faults_.failed(); --count) {
        create(top, parent, name, tags, lane);
    }
}

std::vector<Actor> TreeMaker::actors() const {
    std::vector<Actor> all(made_.size());
    std::ranges::transform(made_, all.begin(), &Made::actor);
    return all;
}

const Blueprint* TreeMaker::blueprint_of(Actor actor) const {
    const auto found = std::ranges::find(made_, actor, &Made::actor);
    return found == made_.end() ? nullptr : found->blueprint;
}

const core::Recipe& recipe_in(const core::Catalog& catalog, const Blueprint& blueprint) {
    const std::vector<const core::Type*>& made = blueprint.recipe->table->types;
    if (!made.empty() && !blueprint.recipe->outdated &&
        made.front() == &catalog.type(*made.front()->description)) {
        return *blueprint.recipe;
    }
    std::vector<const core::Type*> listed;
    for (std::size_t at = 0; !made.empty() && at < blueprint.types.size(); ++at) {
        listed.push_back(&catalog.type(*blueprint.types[at]->description));
    }
    return catalog.recipe(listed);
}

}  // namespace troupe::scene
