#include "live/sandbox.hpp"

#include "core/values.hpp"
#include "create/builder.hpp"
#include "create/subsystem_settings.hpp"
#include "scene/defaults.hpp"

namespace troupe::scene {

Sandbox::Sandbox(const World& like, const AssetStore::LoadedList& loaded_assets)
    : world_{ext::registry_of(like), like.limits()}, models_{ext::find<AssetStore>(world_)} {
    for (const auto& loaded : loaded_assets) {
        models_->keep(loaded);
    }
}

const core::Type& Sandbox::own(const core::Type& type) const {
    return core::catalog_of(world_).type(*type.description);
}

Sandbox::Values Sandbox::values_of(const Blueprint& blueprint, Faults& faults) {
    core::ActorBatch batch{world_};
    Actor probe;
    faults.attempt(blueprint.place, [&] {
        probe =
            batch.create(recipe_in(core::catalog_of(world_), blueprint), {}, {}, blueprint.tags);
    });
    const auto behaviour = [&](const core::Type& type) {
        const int place = probe ? core::table_of(probe).place(*type.description) : -1;
        return place < 0 ? nullptr : &ext::behaviour_at(probe, place);
    };
    for (const Assignment& assignment : blueprint.assignments) {
        if (Behaviour* owner = assignment.references ? nullptr : behaviour(*assignment.type)) {
            assign(assignment, *owner, faults);
        }
    }
    Values values;
    for (const core::Type* type : blueprint.recipe->table->types) {
        const Behaviour* owner = behaviour(*type);
        if (owner == nullptr) {
            return {};
        }
        std::vector<Value>& own = values.emplace_back();
        for (const meta::Field* field : type->fields) {
            own.push_back(field->state ? Value{} : ext::read_field(*field, owner));
            if (own.back() == Value{probe}) {
                own.back() = ".";
            }
        }
    }
    return values;
}

void Sandbox::try_out(const ScenePlan& plan, std::map<std::string, const ScenePlan*> regions,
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
    core::ActorBatch batch{world_};
    Builder builder{world_, batch, faults};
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
            const core::SceneRoot under{world_, holder};
            Builder inner{world_, batch, faults};
            for (const auto& root : region.mapped()->roots) {
                inner.create(*root, holder, region.mapped()->name_of(*root), root->tags);
            }
            inner.fill();
        }
    }
}

std::vector<Value> Sandbox::defaults_of(const core::Type& type) {
    return scene::defaults_of(world_, own(type));
}

}  // namespace troupe::scene
