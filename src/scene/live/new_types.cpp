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

std::set<std::string> names_in(const DeclaredTypes& declared) {
    std::set<std::string> names;
    for (const auto& [file, scripts] : declared.scripts) {
        names.insert(scripts->types.begin(), scripts->types.end());
    }
    return names;
}

}  // namespace

std::vector<Fault> take_types(World& world, NewTypes types) {
    const core::Catalog& catalog = core::catalog_of(world);
    std::vector<Fault> warnings;
    const std::set<std::string> names = names_in(types.declared);
    for (const auto& [file, scripts] : declared_types(world).scripts) {
        for (const std::string& name :
             types.declared.scripts.contains(file) ? scripts->types : std::set<std::string>{}) {
            if (!names.contains(name) && std::ranges::none_of(warnings, [&](const Fault& other) {
                    return other.message.starts_with(name + ' ');
                })) {
                warnings.push_back(
                    {.severity = Severity::warning,
                     .file = file,
                     .message = fmt::format(
                         "{} is no longer declared, and keeps its old code until the game restarts",
                         name)});
            }
        }
    }
    // The catalog keeps every version of a type.
    std::map<std::uint32_t, const meta::BehaviourDescription*> old;
    for (const core::Type& type : catalog.types()) {
        if (type.description->dynamic) {
            old.emplace(type.description->id, type.description);
        }
    }
    core::replace_types(world, types.registry);
    declared_types(world) = std::move(types.declared);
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
