#include "scene/live/workshop.hpp"

#include "core/values.hpp"
#include "scene/builder.hpp"
#include "scene/defaults.hpp"
#include "scene/subsystem_settings.hpp"

namespace troupe::detail {

Workshop::Workshop(const World& like, const ModelReader::Shelf& shelf)
    : world_{registry_of(like), like.limits()}, models_{model_reader(world_)} {
    for (const auto& loaded : shelf) {
        models_->keep(loaded);
    }
}

const Type& Workshop::own(const Type& type) const {
    return catalog_of(world_).types()[type.index];
}

Workshop::Values Workshop::values_of(const Blueprint& blueprint, Faults& faults) {
    Assembly assembly{world_};
    Actor twin;
    faults.attempt(blueprint.place, [&] {
        twin = assembly.create(recipe_in(catalog_of(world_), blueprint), {}, {}, blueprint.tags);
    });
    const auto behaviour = [&](const Type& type) {
        const int place = twin ? table_of(twin).place(*type.description) : -1;
        return place < 0 ? nullptr : &behaviour_at(twin, place);
    };
    for (const Assignment& assignment : blueprint.assignments) {
        if (Behaviour* owner = assignment.references ? nullptr : behaviour(*assignment.type)) {
            assign(assignment, *owner, faults);
        }
    }
    Values values;
    for (const Type* type : blueprint.recipe->table->types) {
        const Behaviour* owner = behaviour(*type);
        if (owner == nullptr) {
            return {};
        }
        std::vector<Value>& own = values.emplace_back();
        for (const meta::Field* field : type->fields) {
            own.push_back(field->state ? Value{} : read_field(*field, owner));
            if (own.back() == Value{twin}) {
                own.back() = ".";
            }
        }
    }
    return values;
}

void Workshop::try_out(const ScenePlan& plan, std::map<std::string, const ScenePlan*> regions,
                       bool prefab_alone, Faults& faults) {
    ScenePlan here;
    here.subsystems = plan.subsystems;
    here.settings = plan.settings;
    for (auto& named : here.subsystems) {
        named.first = &own(*named.first);
    }
    for (Assignment& setting : here.settings) {
        setting.type = &own(*setting.type);
    }
    SubsystemSettings settings{world_, here, faults};
    Assembly assembly{world_};
    Builder builder{world_, assembly, faults};
    if (prefab_alone && !plan.single_name.empty()) {
        builder.skip_outside_paths();
    }
    settings.write_plain();
    for (const auto& root : plan.roots) {
        builder.create(*root, {}, plan.name_of(*root), root->tags, root->lane);
    }
    settings.write_references();
    builder.fill();
    for (const auto& [holder, file] : builder.held_scenes()) {
        if (const auto region = regions.extract(file)) {
            const SceneRoot under{world_, holder};
            Builder inner{world_, assembly, faults};
            for (const auto& root : region.mapped()->roots) {
                inner.create(*root, holder, region.mapped()->name_of(*root), root->tags);
            }
            inner.fill();
        }
    }
}

std::vector<Value> Workshop::defaults_of(const Type& type) {
    return detail::defaults_of(world_, own(type));
}

}  // namespace troupe::detail
