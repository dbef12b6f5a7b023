#include "live/new_types.hpp"

#include "live/comparison.hpp"
#include "read/load.hpp"

#include <fmt/core.h>

namespace troupe::scene {

namespace {

void follow_defaults(Behaviour& behaviour, const meta::BehaviourDescription& old) {
    const meta::BehaviourDescription& type = ext::type_of(behaviour);
    for (const meta::Field& before : old.fields) {
        const meta::Field* field = ext::find_field(type, before.name);
        if (field != nullptr && !field->state &&
            same(ext::read_field(*field, &behaviour), *core::initial_value_of(old, before))) {
            ext::write_field(*field, &behaviour, *core::initial_value_of(type, *field), {});
        }
    }
}

std::vector<Fault> undeclared_types(const DeclaredTypes& before, const DeclaredTypes& after) {
    TypeOrigins gone;
    for (const auto& [file, scripts] : before.scripts) {
        if (after.scripts.contains(file)) {
            gone.insert(scripts->types.begin(), scripts->types.end());
        }
    }
    for (const auto& entry : after.scripts) {
        std::erase_if(gone,
                      [&](const auto& type) { return entry.second->types.contains(type.first); });
    }
    std::vector<Fault> warnings;
    for (const auto& [type, file] : gone) {
        if (!type.is_message) {
            warnings.push_back(
                {.severity = Severity::warning,
                 .file = file,
                 .message = fmt::format(
                     "{} is no longer declared, and keeps its old code until the game restarts",
                     type.name)});
        }
    }
    return warnings;
}

}  // namespace

std::vector<Fault> take_types(World& world, NewTypes types) {
    const core::Catalog& catalog = core::catalog_of(world);
    std::vector<Fault> warnings = undeclared_types(declared_types(world), types.declared);
    // The catalog keeps every version of a type.
    std::map<std::uint32_t, const meta::BehaviourDescription*> old;
    for (const core::Type& type : catalog.types()) {
        if (type.description->dynamic) {
            old.emplace(type.description->id, type.description);
        }
    }
    core::replace_types(world, types.registry);
    // The reload has read only the present scene, and a save may lead back to an earlier one.
    DeclaredTypes merged = std::move(types.declared);
    const TypeOrigins fresh = std::exchange(merged.origins, declared_types(world).origins);
    merged.has_rivals = declared_types(world).has_rivals;
    for (const auto& [type, file] : fresh) {
        merged.set_origin(type, file);
    }
    declared_types(world) = std::move(merged);
    const auto follow = [&](Actor actor) {
        const auto own = actor ? ext::types_of(actor) : decltype(ext::types_of(actor)){};
        for (std::size_t place = 0; place < own.size(); ++place) {
            if (const auto before = old.find(own[place]->id);
                before != old.end() && before->second != own[place]) {
                follow_defaults(ext::behaviour_at(actor, place), *before->second);
            }
        }
    };
    core::each_actor(world, std::nullopt, follow);
    for (const Subsystem* subsystem : core::started_subsystems(world)) {
        follow(subsystem->actor());
    }
    return warnings;
}

}  // namespace troupe::scene
