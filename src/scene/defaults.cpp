#include "scene/defaults.hpp"

#include "core/assembly.hpp"

namespace troupe::detail {

std::vector<Value> defaults_of(World& scratch, const Type& type) {
    std::vector<Value> values;
    const auto read = [&](const Behaviour& behaviour) {
        for (const meta::Field* field : type.fields) {
            values.push_back(read_field(*field, &behaviour));
        }
    };
    try {
        if (type.description->subsystem) {
            start_subsystem(scratch, type, read);
        } else {
            Assembly assembly{scratch};
            const Type* only = &type;
            const Recipe& recipe = catalog_of(scratch).recipe({&only, 1});
            const Actor actor = assembly.create(recipe, {}, {}, nullptr);
            read(behaviour_at(actor, table_of(actor).place(*type.description)));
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
        values.push_back(read_field(field, message.data()));
    }
    return values;
}

std::string name_in_files(const Catalog& catalog, const meta::MessageDescription& type) {
    return catalog.message(type.name).id == type.id ? type.name : "troupe." + type.name;
}

}  // namespace troupe::detail
