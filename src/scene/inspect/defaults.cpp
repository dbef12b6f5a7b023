#include "scene/defaults.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"

namespace troupe::scene {

std::vector<Value> defaults_of(World& scratch, const core::Type& type) {
    std::vector<Value> values;
    const auto read = [&](const Behaviour& behaviour) {
        for (const meta::Field* field : type.fields) {
            values.push_back(ext::read_field(*field, &behaviour));
        }
    };
    try {
        if (type.description->subsystem) {
            core::start_subsystem(scratch, type, read);
        } else {
            core::ActorBatch batch{scratch};
            const core::Type* only = &type;
            const core::Recipe& recipe = core::catalog_of(scratch).recipe({&only, 1});
            const Actor actor = batch.create(recipe, {}, {}, nullptr);
            read(ext::behaviour_at(actor, core::table_of(actor).place(*type.description)));
        }
    } catch (const std::exception&) {
        values.clear();
    }
    return values;
}

std::vector<Value> defaults_of(const meta::MessageDescription& type) {
    const AnyMessage message{type};
    std::vector<Value> values;
    values.reserve(type.fields.size());
    for (const meta::Field& field : type.fields) {
        values.push_back(ext::read_field(field, message.data()));
    }
    return values;
}

}  // namespace troupe::scene
