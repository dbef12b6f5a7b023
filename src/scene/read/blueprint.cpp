#include "read/blueprint.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {
namespace {

constexpr std::uint64_t max_actor_count = 1ULL << 62U;

/// The `Blueprint::climb` of a path that starts at the root.
constexpr std::uint8_t to_the_root = 255;

std::uint8_t climb_of(std::string_view path) {
    const auto dots = std::ranges::count(path, '.');
    return path.starts_with('/') || dots >= to_the_root ? to_the_root
                                                        : static_cast<std::uint8_t>(dots / 2);
}

auto find_related(auto& types, const core::Type& type) {
    return std::ranges::find_if(
        types, [&](const core::Type* other) { return other->is(type) || type.is(*other); });
}

/// Points the assignment at the actor's actual behaviour, which may extend the type that was named.
void resolve_target(Assignment& assignment, const Blueprint& actor, Faults& faults) {
    const core::Table& table = *actor.recipe->table;
    const bool inherited = assignment.behaviour >= 0;
    assignment.behaviour = static_cast<std::int16_t>(table.place(*assignment.type->description));
    if (assignment.behaviour < 0) {
        if (!inherited && !actor.broken) {
            faults.error(assignment.place,
                         fmt::format(R"(this actor has no {}; add it to "behaviours")",
                                     assignment.type->name));
        }
        return;
    }
    const core::Type& type = *table.types[assignment.behaviour];
    if (&type != assignment.type) {
        assignment.field = type.field(assignment.field->name);
        assignment.type = &type;
    }
    const auto field = std::ranges::find(type.fields, assignment.field);
    assignment.rank = static_cast<std::uint16_t>(field - type.fields.begin());
}

void check_gone(const Dropped& dropped, const Blueprint& actor, Faults& faults) {
    const core::Type& type = *dropped.type;
    for (const core::Type* other : actor.recipe->table->types) {
        const auto is_it = [&](const core::Type* need) { return need->is(type) || type.is(*need); };
        if (!actor.has_type(type) && std::ranges::any_of(other->needs, is_it)) {
            faults.error(dropped.place, fmt::format("{} cannot be dropped, because {} needs it",
                                                    type.name, other->name));
            return;
        }
    }
    if (!dropped.was_listed) {
        faults.error(dropped.place,
                     fmt::format(R"("{}" matches no inherited child or behaviour)", type.name));
    }
}

void order(std::vector<Assignment>& assignments) {
    const auto key = [](const Assignment& of) { return std::pair{of.behaviour, of.rank}; };
    std::erase_if(assignments, [](const Assignment& of) { return of.behaviour < 0; });
    if (std::ranges::adjacent_find(assignments, std::greater_equal{}, key) != assignments.end()) {
        std::ranges::reverse(assignments);
        std::ranges::stable_sort(assignments, {}, key);
        assignments.erase(std::ranges::unique(assignments, {}, key).begin(), assignments.end());
    }
}

}  // namespace

Children::~Children() {
    while (!empty()) {
        const std::shared_ptr<Blueprint> last = std::move(back().blueprint);
        pop_back();
        if (last.use_count() == 1) {
            prefetch(last->assignments.data(), last->assignments.size());
            for (Child& child : last->children) {
                if (child.blueprint) {
                    prefetch(emplace_back(std::move(child)).blueprint.get());
                }
            }
            last->children.clear();
        }
    }
}

void Blueprint::add_type(const core::Type& type) {
    if (const auto related = find_related(types, type); related == types.end()) {
        types.push_back(&type);
    } else if (type.is(**related)) {
        *related = &type;
    }
}

void Blueprint::add_owner(const core::Type& type) {
    add_type(type);
    const auto owner = find_related(types, type);
    if (owner - types.begin() >= owners) {
        const auto later =
            std::find_if(types.begin(), types.begin() + owners, [&](const core::Type* other) {
                return other->description->well_known_rank > type.description->well_known_rank;
            });
        std::rotate(later, owner, owner + 1);
        ++owners;
    }
}

bool Blueprint::has_type(const core::Type& type) const {
    return std::ranges::any_of(types, [&](const core::Type* other) { return other->is(type); });
}

void Blueprint::drop_type(const core::Type& type) {
    const auto listed = find_related(types, type);
    if (listed - types.begin() < owners) {
        --owners;
    }
    types.erase(listed);
    std::erase_if(assignments, [&](const Assignment& of) { return of.type->is(type); });
}

void Blueprint::drop_unfolded(const core::Type& type) {
    for (Child& child : children) {
        if (child.unfolded_by && (child.unfolded_by->is(type) || type.is(*child.unfolded_by))) {
            child = {};
        }
    }
}

void each_text(const Value& value, const std::function<void(std::string_view)>& visit) {
    if (const auto* text = std::get_if<std::string>(&value.data())) {
        visit(*text);
    } else if (const auto* items = std::get_if<Value::List>(&value.data())) {
        for (const Value& item : *items) {
            each_text(item, visit);
        }
    } else if (const auto* entries = std::get_if<Value::Map>(&value.data())) {
        for (const auto& entry : *entries) {
            each_text(entry.second, visit);
        }
    }
}

void Blueprint::each_path(const std::function<void(std::string_view)>& visit) const {
    for (const Assignment& assignment : assignments) {
        if (assignment.references) {
            each_text(assignment.value, visit);
        }
    }
    for (const auto& wire : wires) {
        visit(wire->to);
        std::ranges::for_each(wire->paths, visit, &WrittenPath::text);
        for (const auto* values : {&wire->plan.when, &wire->plan.with}) {
            for (const auto& entry : *values) {
                each_text(wire->references ? entry.second : Value{}, visit);
            }
        }
    }
    for (const auto& binding : bindings) {
        std::ranges::for_each(binding->paths, visit, &WrittenPath::text);
    }
}

void Blueprint::seal(const core::Catalog& catalog, Faults& faults) {
    if (!faults.attempt(place, [&] { recipe = &catalog.recipe({types.data(), types.size()}); })) {
        recipe = &catalog.recipe({});
        assignments.clear();
    }
    for (Assignment& assignment : assignments) {
        resolve_target(assignment, *this, faults);
    }
    order(assignments);
    for (const Dropped& behaviour : std::exchange(dropped, {})) {
        check_gone(behaviour, *this, faults);
    }

    children.erase(std::remove_if(children.begin(), children.end(),
                                  [](const Child& child) { return !child.blueprint; }),
                   children.end());
    actors = 1;
    depth = 1;
    climb = 0;
    each_path([this](std::string_view path) { climb = std::max(climb, climb_of(path)); });
    for (const Child& child : children) {
        const std::uint8_t below = child.blueprint->climb;
        climb =
            std::max<std::uint8_t>(climb, below == 0 || below == to_the_root ? below : below - 1);
        actors = std::min(actors + child.blueprint->actors, max_actor_count);
        depth = std::max(depth, child.blueprint->depth + 1);
        prefab_nesting = std::max(prefab_nesting, child.blueprint->prefab_nesting);
    }
}

core::Tags with_tags(const core::Tags& tags, std::vector<std::string> more) {
    if (more.empty()) {
        return tags;
    }
    if (tags) {
        more.insert(more.end(), tags->begin(), tags->end());
    }
    std::ranges::sort(more);
    more.erase(std::ranges::unique(more).begin(), more.end());
    return std::make_shared<const std::vector<std::string>>(std::move(more));
}

}  // namespace troupe::scene
