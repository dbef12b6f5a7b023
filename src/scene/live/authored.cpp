#include "live/authored.hpp"

#include "live/comparison.hpp"
#include "scene/defaults.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

using Origin = AuthoredProperty::Origin;

std::string authored_name(const core::Property& property) {
    const bool is_bare = property.field->well_known || property.type->description->subsystem;
    return property.name().substr(is_bare ? property.type->name.size() + 1 : 0);
}

/// The prefab or model that the node is an instance of, or is a part of.
std::string prefab_of(const FlatScene& flat, std::uint32_t node) {
    for (; node != 0; node = flat[node].parent) {
        const Blueprint& blueprint = *flat[node].blueprint;
        if (blueprint.prefab) {
            return blueprint.prefab->group ? blueprint.prefab->name() : blueprint.prefab->file;
        }
        if (const core::Type* type = flat[node].unfolded_by) {
            return assignment_to(flat[flat[node].parent].blueprint->assignments, *type,
                                 *type->field(type->description->unfolds))
                ->value.text();
        }
        if (blueprint.written) {
            break;
        }
    }
    return {};
}

class Layers {
public:
    Layers(const Blueprint& blueprint, Sandbox& sandbox)
        : whole_{blueprint},
          below_{blueprint.written || blueprint.overridden ? blueprint.base.get() : &blueprint},
          sandbox_{sandbox} {
        Faults ignored;
        values_ = sandbox.values_of(whole_, ignored);
        Blueprint bare;
        bare.place = whole_.place;
        bare.types = whole_.types;
        bare.recipe = whole_.recipe;
        set_up_ = sandbox.values_of(bare, ignored);
    }

    /// Null if nothing is inherited.
    [[nodiscard]] const Blueprint* below() const { return below_; }

    [[nodiscard]] AuthoredBehaviour behaviour(std::size_t place) const {
        const core::Type& type = *whole_.recipe->table->types[place];
        const auto is_it = [&](const core::Type* other) { return type.is(*other); };
        AuthoredBehaviour result{
            .type = type.name,
            .description = type.description,
            .listed = whole_.has_type(type),
            .inherited = below_ != nullptr && std::ranges::any_of(below_->types, is_it)};
        for (const core::Type* other : whole_.recipe->table->types) {
            if (std::ranges::any_of(other->needs, is_it)) {
                result.needed_by.push_back(other->name);
            }
        }
        const meta::Need* need = whole_.recipe->set_ups[place];
        const std::vector<Value> defaults =
            need != nullptr && need->set_up ? sandbox_.defaults_of(type) : std::vector<Value>{};
        for (std::size_t rank = 0; rank < type.fields.size(); ++rank) {
            if (!type.fields[rank]->state) {
                result.properties.push_back(property(place, rank, defaults));
            }
        }
        return result;
    }

private:
    [[nodiscard]] AuthoredProperty property(std::size_t place, std::size_t rank,
                                            const std::vector<Value>& defaults) const {
        const core::Type& type = *whole_.recipe->table->types[place];
        const meta::Field& field = *type.fields[rank];
        const Value bare = set_up_.empty() ? Value{} : set_up_[place][rank];
        const Assignment* given = assignment_to(whole_.assignments, type, field);
        if (given == nullptr) {
            const Value value = values_.empty() ? Value{} : values_[place][rank];
            const bool set_up = !defaults.empty() && !same(defaults[rank], bare);
            return {&field, set_up ? Origin::set_up : Origin::type_default, value, value};
        }
        const Assignment* inherited =
            below_ != nullptr ? assignment_to(below_->assignments, type, field) : nullptr;
        const bool own = inherited == nullptr || inherited->place.source != given->place.source ||
                         inherited->place.offset != given->place.offset;
        return {&field, own ? Origin::own : Origin::prefab, given->value,
                inherited != nullptr ? inherited->value : bare};
    }

    const Blueprint& whole_;
    const Blueprint* below_;
    Sandbox& sandbox_;
    Sandbox::Values values_;
    Sandbox::Values set_up_;
};

}  // namespace

AuthoredActor authored_at(const FlatScene& flat, const ActorList& actor_list, std::uint32_t node,
                          Sandbox& sandbox, const core::Catalog& catalog) {
    const Blueprint& blueprint = *flat[node].blueprint;
    const Layers layers{blueprint, sandbox};
    const Blueprint* below = layers.below();
    std::uint32_t written = node;
    while (!flat[written].blueprint->written && flat[written].parent != 0) {
        written = flat[written].parent;
    }
    AuthoredActor result{.written = actor_list[written], .prefab = prefab_of(flat, node)};
    if (below != &blueprint) {
        result.offset = flat[node].offset;
    }
    for (std::size_t place = 0; place < blueprint.recipe->table->types.size(); ++place) {
        result.behaviours.push_back(layers.behaviour(place));
    }
    if (below != nullptr && below->tags) {
        result.inherited_tags = *below->tags;
    }
    for (const auto& wire : blueprint.wires) {
        const core::WirePlan& plan = wire->plan;
        result.wires.push_back(
            {.on = catalog.name_of(*plan.on),
             .send = plan.send != nullptr ? catalog.name_of(*plan.send) : "",
             .to = plan.to_field != nullptr ? "the message's " + plan.to_field->name : wire->to,
             .target =
                 plan.to_field != nullptr ? Actor{} : follow(flat, actor_list, node, wire->to),
             .inherited = below != nullptr && result.wires.size() < below->wires.size()});
    }
    for (const auto& binding : blueprint.bindings) {
        const core::BindingPlan& plan = binding->plan;
        const std::string from = binding->paths.empty() ? "." : binding->paths.front().text;
        result.bindings.push_back(
            {.property = authored_name(plan.to),
             .from_property =
                 plan.value ? plan.value->text() : authored_name(plan.readings.front().property),
             .from = from,
             .source = follow(flat, actor_list, node, from),
             .inherited = below != nullptr && result.bindings.size() < below->bindings.size()});
    }
    return result;
}

}  // namespace troupe::scene
