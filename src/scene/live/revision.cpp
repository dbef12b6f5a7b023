#include "live/revision.hpp"

#include "live/comparison.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

bool binds(const Blueprint& blueprint, const core::Type& type, const meta::Field& field) {
    return std::ranges::any_of(blueprint.bindings, [&](const auto& binding) {
        return type.is(*binding->plan.to.type) && binding->plan.to.field->name == field.name;
    });
}

std::vector<Revision::Fallback> fallbacks(const Blueprint& old, const Blueprint& fresh,
                                          Sandbox& sandbox, Faults& refusals) {
    std::vector<Revision::Fallback> all;
    Faults past;
    const Sandbox::Values then = sandbox.values_of(old, past);
    const Sandbox::Values now = sandbox.values_of(fresh, refusals);
    for (std::size_t place = 0; place < now.size(); ++place) {
        const core::Type& type = *fresh.recipe->table->types[place];
        const int old_place = old.recipe->table->place(*type.description);
        if (old_place < 0 || old.recipe->table->types[old_place] != &type) {
            continue;
        }
        for (std::size_t rank = 0; rank < type.fields.size(); ++rank) {
            const meta::Field& field = *type.fields[rank];
            const Assignment* given = assignment_to(fresh.assignments, type, field);
            const Assignment below{&type, &field, now[place][rank], fresh.place};
            if (binds(old, type, field) && !binds(fresh, type, field)) {
                all.push_back({given != nullptr ? *given : below, {}});
            } else if (field.state || given != nullptr) {
                continue;
            } else if (assignment_to(old.assignments, type, field) != nullptr) {
                all.push_back({below, {}});
            } else if (!then.empty() && !same(then[old_place][rank], below.value)) {
                all.push_back({below, then[old_place][rank]});
            }
        }
    }
    return all;
}

bool differs_locally(const Blueprint& old, const Blueprint& fresh) {
    const auto is_plain = [&](const Assignment& assignment) {
        const Assignment* was = assignment_to(old.assignments, *assignment.type, *assignment.field);
        return !assignment.references || (was != nullptr && same(was->value, assignment.value));
    };
    return old.recipe == fresh.recipe && same_wires(old, fresh) && same_bindings(old, fresh) &&
           std::ranges::all_of(fresh.assignments, is_plain);
}

}  // namespace

Revision::Revision(std::shared_ptr<const FlatScene> from, std::shared_ptr<const FlatScene> to,
                   Sandbox& sandbox, Faults& refusals)
    : before{std::move(from)},
      after{std::move(to)},
      matching{match(*before, *after)},
      settled(after->size()),
      reshapes{before->size() != after->size()} {
    for (std::uint32_t node = 1; node < after->size(); ++node) {
        const std::uint32_t was = matching.was[node];
        if (const Blueprint& kept = *(*after)[node].blueprint;
            was != FlatScene::none && (*before)[was].blueprint == &kept && kept.written &&
            kept.climb == 0 && (*before)[was].is_numbered == (*after)[node].is_numbered &&
            !is_moved(node) && !changes_lane(node)) {
            reshapes = reshapes || was != node;
            std::fill(settled.begin() + node, settled.begin() + (*after)[node].end, true);
            node = (*after)[node].end - 1;
            continue;
        }
        reshapes =
            reshapes || was != node || is_moved(node) || is_renamed(node) || changes_lane(node);
        if (was != FlatScene::none && !matching.unchanged[node]) {
            const Blueprint& old = *(*before)[was].blueprint;
            const Blueprint& fresh = *(*after)[node].blueprint;
            changed.emplace(node, fallbacks(old, fresh, sandbox, refusals));
            is_local = is_local && differs_locally(old, fresh);
        }
    }
    is_local = is_local && !reshapes;
}

bool Revision::is_moved(std::uint32_t node) const {
    return matching.was[(*after)[node].parent] != (*before)[matching.was[node]].parent;
}

bool Revision::is_renamed(std::uint32_t node) const {
    const std::uint32_t was = matching.was[node];
    return before->name(was) != after->name(node) ||
           (*before)[was].is_numbered != (*after)[node].is_numbered;
}

bool Revision::changes_lane(std::uint32_t node) const {
    return before->lane(matching.was[node]) != after->lane(node);
}

bool attempt_live(Faults& faults, const Place& place, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& refusal) {
        faults.warn(place, std::string{"the running world refuses this: "} + refusal.what());
        return false;
    }
}

}  // namespace troupe::scene
