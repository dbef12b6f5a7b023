// Applies a revision to living actors: first the tree, then the behaviours, and then the values,
// wires and bindings, which may refer to either.

#include "core/actors.hpp"
#include "core/capture.hpp"
#include "core/parts.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "create/builder.hpp"
#include "live/comparison.hpp"
#include "live/revision.hpp"

#include <algorithm>
#include <set>

namespace troupe::scene {
namespace {

using Types = std::vector<const core::Type*>;

bool contains(const auto& range, const auto& item) {
    return std::ranges::find(range, item) != range.end();
}

/// Null if the actor has no such behaviour.
Behaviour* behaviour_of(Actor actor, const core::Type& type) {
    const int place = actor ? core::table_of(actor).place(*type.description) : -1;
    return place < 0 ? nullptr : &ext::behaviour_at(actor, place);
}

/// Each entry of a map such as an actor's variables counts as a property of its own. So it keeps
/// its `live` value unless the files have changed it from what it `was`.
void keep_unedited_entries(Value& edited, const Value& was, const Value& live) {
    auto& entries = std::get<Value::Map>(edited.data());
    for (const auto& [name, value] : std::get<Value::Map>(live.data())) {
        const Value* before = was.find(name);
        const auto now = std::ranges::find(entries, name, &Value::Map::value_type::first);
        if (now == entries.end() && before == nullptr) {
            entries.emplace_back(name, value);
        } else if (now != entries.end() && before != nullptr && same(*before, now->second)) {
            now->second = value;
        }
    }
}

/// A node of a `FlatScene`, with the scene's actors. It resolves paths from that node to actors.
struct NodeView {
    const FlatScene& flat;
    const ActorList& actor_list;
    std::uint32_t node;

    [[nodiscard]] const Blueprint& blueprint() const { return *flat[node].blueprint; }
    [[nodiscard]] Actor find(std::string_view path) const {
        return follow(flat, actor_list, node, path);
    }
    [[nodiscard]] Value resolved(Value value, const meta::Field& field) const {
        replace_paths(value, field, [this](std::string_view path) { return find(path); });
        return value;
    }
    /// Every actor that the node's wires and bindings name.
    [[nodiscard]] std::vector<Value> ends() const {
        std::vector<Value> all;
        for (const auto& wire : blueprint().wires) {
            all.emplace_back(find(wire->to));
            add_ends(wire->paths, all);
            const core::WirePlan plan = wire->references ? resolved(*wire) : core::WirePlan{};
            for (const auto* values : {&plan.when, &plan.with}) {
                for (const auto& entry : *values) {
                    all.push_back(entry.second);
                }
            }
        }
        for (const auto& binding : blueprint().bindings) {
            add_ends(binding->paths, all);
        }
        return all;
    }
    void add_ends(const std::vector<WrittenPath>& paths, std::vector<Value>& all) const {
        for (const WrittenPath& path : paths) {
            all.emplace_back(find(path.text));
        }
    }
    [[nodiscard]] core::WirePlan resolved(const Wire& wire) const {
        core::WirePlan plan = wire.plan;
        for (auto& [field, value] : plan.when) {
            value = resolved(value, *field);
        }
        for (auto& [field, value] : plan.with) {
            const bool set = wire.sets_references && field->name == "value";
            value = resolved(value, set ? core::described_part(wire.sets) : *field);
        }
        return plan;
    }
};

class Reviser {
public:
    Reviser(World& world, core::ActorBatch& batch, const Revision& revision,
            const ActorList& actor_list, Faults& faults)
        : world_{world},
          batch_{batch},
          revision_{revision},
          before_{*revision.before},
          after_{*revision.after},
          was_{revision.matching.was},
          old_actors_{actor_list},
          faults_{faults},
          actors_(after_.size()),
          made_(after_.size()) {}

    ActorList run() {
        for (std::uint32_t node = 0; node < after_.size(); ++node) {
            actors_[node] = was_[node] == FlatScene::none ? Actor{} : old_actors_[was_[node]];
        }
        if (revision_.reshapes) {
            reshape();
        }
        std::vector<std::uint32_t> nodes;
        for (std::uint32_t node = 1; node < after_.size(); ++node) {
            if ((revision_.reshapes || !revision_.matching.unchanged[node]) &&
                !revision_.settled[node] && actors_[node]) {
                nodes.push_back(node);
            }
        }
        for (const std::uint32_t node : nodes) {
            if (!made_[node] && !revision_.matching.unchanged[node]) {
                retag(node);
                attempt_live(faults_, now(node).blueprint().place,
                             [&] { update_behaviours(node); });
            }
        }
        for (const std::uint32_t node : nodes) {
            write_values(node);
        }
        for (const std::uint32_t node : nodes) {
            relink(node);
        }
        drop_bindings();
        return std::move(actors_);
    }

private:
    [[nodiscard]] NodeView now(std::uint32_t node) const { return {after_, actors_, node}; }
    [[nodiscard]] NodeView then(std::uint32_t node) const {
        return {before_, old_actors_, was_[node]};
    }

    void reshape();
    void place(std::uint32_t node);
    void order_children(std::uint32_t parent);
    void retag(std::uint32_t node);
    void update_behaviours(std::uint32_t node);
    [[nodiscard]] bool is_due(std::uint32_t node, const Assignment& assignment) const;
    void write_values(std::uint32_t node);
    void write(std::uint32_t node, const Assignment& assignment) const;
    void relink(std::uint32_t node);
    void drop_bindings();

    World& world_;
    core::ActorBatch& batch_;
    const Revision& revision_;
    const FlatScene& before_;
    const FlatScene& after_;
    const std::vector<std::uint32_t>& was_;
    const ActorList& old_actors_;
    Faults& faults_;
    ActorList actors_;
    std::vector<bool> made_;
    std::set<Actor> unbound_;
};

void Reviser::reshape() {
    // These are destroyed last, since their children may have to move to actors not yet made.
    std::vector<Actor> to_destroy;
    for (std::uint32_t old = 1; old < before_.size(); ++old) {
        const std::uint32_t node = revision_.matching.becomes[old];
        const Actor actor =
            node != FlatScene::none && revision_.settled[node] ? Actor{} : old_actors_[old];
        if (actor && (node == FlatScene::none || revision_.changes_lane(node))) {
            to_destroy.push_back(actor);
            core::clear_name(actor);
        } else if (actor && (revision_.is_moved(node) || revision_.is_renamed(node))) {
            core::clear_name(actor);
        }
    }
    for (std::uint32_t node = 1; node < after_.size(); ++node) {
        if (!revision_.settled[node] && (was_[node] == FlatScene::none || actors_[node])) {
            place(node);
        }
    }
    for (const Actor actor : to_destroy) {
        actor.destroy();
    }
    for (std::uint32_t node = after_.kind == FlatScene::Kind::instance ? 1 : 0;
         node < after_.size(); ++node) {
        if (!revision_.settled[node]) {
            order_children(node);
        }
    }
}

void Reviser::place(std::uint32_t node) {
    const Blueprint& blueprint = *after_[node].blueprint;
    const std::string& name = after_.name(node);
    const Actor parent = actors_[after_[node].parent];
    const bool orphan = after_[node].parent != 0 && !parent;
    Actor& actor = actors_[node];
    if (was_[node] == FlatScene::none || revision_.changes_lane(node)) {
        actor = {};
        made_[node] = !orphan && attempt_live(faults_, blueprint.place, [&] {
            actor =
                batch_.create(*blueprint.recipe, parent, name, blueprint.tags, after_.lane(node));
        });
        return;
    }
    const bool moved = revision_.is_moved(node);
    if (moved && orphan) {
        actor.destroy();
        return;
    }
    if (moved) {
        attempt_live(faults_, blueprint.place, [&] { actor.set_parent(parent); });
    }
    // Instances can share a name. The next instance gets the plain name once the first has gone.
    const core::ActorState state = core::state_of(actor);
    const bool waits = state.numbered && state.name == name &&
                       (node != 1 || after_.kind != FlatScene::Kind::instance);
    if (!name.empty() && (moved || waits || revision_.is_renamed(node))) {
        actor.set_name(name);
    }
}

/// If the files have changed the children's order, the authored children come first, in that order.
void Reviser::order_children(std::uint32_t parent) {
    const std::vector<std::uint32_t> children = after_.children(parent);
    const auto has_come = [this](std::uint32_t node) {
        return was_[node] == FlatScene::none || made_[node] || revision_.is_moved(node);
    };
    if (std::ranges::none_of(children, has_come) &&
        std::ranges::is_sorted(children, {}, [this](std::uint32_t node) { return was_[node]; })) {
        return;
    }
    std::vector<Actor> authored;
    for (const std::uint32_t child : children) {
        if (const Actor actor = actors_[child]; actor && actor.parent() == actors_[parent]) {
            authored.push_back(actor);
        }
    }
    core::order_first(authored);
}

void Reviser::retag(std::uint32_t node) {
    const auto tags = [](const NodeView& of) {
        return of.blueprint().tags ? *of.blueprint().tags : std::vector<std::string>{};
    };
    const std::vector<std::string> old = tags(then(node));
    const std::vector<std::string> fresh = tags(now(node));
    for (const std::string& tag : old) {
        if (!contains(fresh, tag)) {
            actors_[node].remove_tag(tag);
        }
    }
    for (const std::string& tag : fresh) {
        if (!contains(old, tag)) {
            actors_[node].add_tag(tag);
        }
    }
}

/// Behaviours that the game has added or removed stay added or removed.
void Reviser::update_behaviours(std::uint32_t node) {
    const Blueprint& old = then(node).blueprint();
    const Blueprint& fresh = now(node).blueprint();
    const Actor actor = actors_[node];
    const Types present = core::table_of(actor).types;
    const Types& authored = old.recipe->table->types;
    Types wanted = fresh.recipe->table->types;
    std::erase_if(wanted, [&](const core::Type* type) {
        return contains(authored, type) && !contains(present, type);
    });
    std::ranges::copy_if(present, std::back_inserter(wanted), [&](const core::Type* type) {
        return !contains(authored, type) && !contains(wanted, type);
    });
    const core::Recipe& recipe = wanted == fresh.recipe->table->types && !fresh.recipe->outdated
                                     ? *fresh.recipe
                                     : core::catalog_of(world_).recipe(wanted);
    // A behaviour that needs a replaced behaviour may point to it, and so is replaced too.
    Types leaving;
    for (const core::Type* type : present) {
        const auto leaves = [&](const core::Type* need) {
            return std::ranges::any_of(leaving,
                                       [&](const core::Type* gone) { return gone->is(*need); });
        };
        if (!contains(recipe.table->types, type) || std::ranges::any_of(type->needs, leaves) ||
            (!type->description->unfolds.empty() && !unfolds_alike(old, fresh, *type))) {
            leaving.push_back(type);
        }
    }
    if (leaving.empty() && old.recipe == fresh.recipe) {
        return;
    }
    core::change_behaviours(actor, leaving, recipe);
}

bool Reviser::is_due(std::uint32_t node, const Assignment& assignment) const {
    const Behaviour* owner = behaviour_of(actors_[node], *assignment.type);
    if (owner == nullptr || core::is_unstarted(*owner)) {
        return owner != nullptr;
    }
    if (revision_.matching.unchanged[node] && !assignment.references) {
        return false;
    }
    const meta::Field& field = *assignment.field;
    const Assignment* was =
        assignment_to(then(node).blueprint().assignments, *assignment.type, field);
    // A value that equalled its field's old default has been given the new default.
    const Value* old_default = was != nullptr && was->field != &field
                                   ? core::initial_value_of(*was->type->description, *was->field)
                                   : nullptr;
    if (old_default != nullptr && same(*old_default, was->value) &&
        same(ext::read_field(field, owner),
             *core::initial_value_of(*was->type->description, field))) {
        return true;
    }
    return was == nullptr ||
           !(assignment.references ? same(then(node).resolved(was->value, field),
                                          now(node).resolved(assignment.value, field))
                                   : same(was->value, assignment.value));
}

void Reviser::write(std::uint32_t node, const Assignment& assignment) const {
    const meta::Field& field = *assignment.field;
    const bool spawners = node == 1 && after_.kind == FlatScene::Kind::instance &&
                          field.well_known &&
                          (field.name == "position" || field.name == "rotation");
    Behaviour* owner = spawners ? nullptr : behaviour_of(actors_[node], *assignment.type);
    if (owner == nullptr) {
        return;
    }
    Value value = now(node).resolved(assignment.value, field);
    if (field.name == assignment.type->description->entries && !core::is_unstarted(*owner)) {
        const Assignment* was =
            assignment_to(then(node).blueprint().assignments, *assignment.type, field);
        keep_unedited_entries(value, was != nullptr ? was->value : Value{},
                              ext::read_field(field, owner));
    }
    ext::write_field(field, owner, value, actors_[node]);
}

void Reviser::write_values(std::uint32_t node) {
    const auto holds = [&](const Assignment& of, const Value& value) {
        const Behaviour* owner = behaviour_of(actors_[node], *of.type);
        return owner != nullptr && same(ext::read_field(*of.field, owner), value);
    };
    std::vector<const Assignment*> due;
    for (const Assignment& assignment : after_[node].blueprint->assignments) {
        if (is_due(node, assignment)) {
            due.push_back(&assignment);
        }
    }
    const std::size_t given = due.size();
    if (const auto found = revision_.changed.find(node);
        found != revision_.changed.end() && !made_[node]) {
        for (const auto& [assignment, was] : found->second) {
            if (!was || holds(assignment, *was)) {
                due.push_back(&assignment);
            }
        }
    }
    // A running behaviour may refuse a value until related values are set, so refusals are retried.
    std::vector<const Assignment*> refused;
    for (std::size_t at = 0; at < due.size(); ++at) {
        try {
            if (at < given || !holds(*due[at], due[at]->value)) {
                write(node, *due[at]);
            }
        } catch (const std::exception&) {
            refused.push_back(due[at]);
        }
    }
    for (const Assignment* assignment : refused) {
        attempt_live(faults_, assignment->place, [&] { write(node, *assignment); });
    }
}

void Reviser::relink(std::uint32_t node) {
    const Actor actor = actors_[node];
    const NodeView fresh = now(node);
    if (!actor) {
        return;
    }
    if (!made_[node]) {
        const NodeView old = then(node);
        if (same_wires(old.blueprint(), fresh.blueprint()) &&
            same_bindings(old.blueprint(), fresh.blueprint()) && same(old.ends(), fresh.ends())) {
            return;
        }
        core::remove_wires(actor);
        if (!old.blueprint().bindings.empty()) {
            unbound_.insert(actor);
        }
    }
    // Only a spawned prefab has not been validated in its context, so its paths may fail here.
    const auto end_of = [&](const std::string& path, const Place& place) {
        const Actor found = fresh.find(path);
        if (!found && after_.kind != FlatScene::Kind::scene &&
            after_.follow(node, path) == FlatScene::none) {
            faults_.warn(place, "there is no actor at \"" + path + "\", so this is left out");
        }
        return found;
    };
    const auto find_sources = [&](const std::vector<WrittenPath>& paths,
                                  std::vector<core::Reading>& readings) {
        for (std::size_t index = 0; index < paths.size(); ++index) {
            readings[index].source = end_of(paths[index].text, paths[index].place);
        }
        return std::ranges::all_of(readings, &Actor::alive, &core::Reading::source);
    };
    for (const auto& wire : fresh.blueprint().wires) {
        core::WirePlan plan = fresh.resolved(*wire);
        if (const Actor target = end_of(wire->to, wire->to_place);
            target && find_sources(wire->paths, plan.readings)) {
            attempt_live(faults_, wire->place, [&] { batch_.wire(actor, target, plan); });
        }
    }
    for (const auto& binding : fresh.blueprint().bindings) {
        if (core::BindingPlan plan = binding->plan; find_sources(binding->paths, plan.readings)) {
            attempt_live(faults_, binding->place, [&] { batch_.bind(actor, plan); });
        }
    }
}

/// Removes the old bindings. The actors' new bindings are waiting in the batch.
void Reviser::drop_bindings() {
    if (!unbound_.empty()) {
        core::remove_bindings(world_, unbound_);
    }
}

}  // namespace

ActorList revise(World& world, core::ActorBatch& batch, const Revision& revision,
                 const ActorList& actor_list, Faults& faults) {
    return Reviser{world, batch, revision, actor_list, faults}.run();
}

}  // namespace troupe::scene
