#include "scene/live/asset_users.hpp"

#include "core/engine.hpp"
#include "core/values.hpp"
#include "scene/live/revision.hpp"

#include <troupe/scene/asset_changed.hpp>

#include <algorithm>

namespace troupe {

void AssetChanged::describe(MessageType<AssetChanged>& type) {
    type.name("AssetChanged")
        .doc("A live reload has read again a file that the actor names.")
        .field("file", &AssetChanged::file);
}

namespace detail {
namespace {

using Files = std::set<std::string>;

bool holds_assets(const meta::FieldType& type, std::vector<const meta::FieldType*> within = {}) {
    if (std::ranges::find(within, &type) != within.end()) {
        return false;
    }
    within.push_back(&type);
    if (type.kind == meta::Kind::structure) {
        return std::ranges::any_of(type.structure().fields, [&](const meta::Field& field) {
            return holds_assets(*field.type, within);
        });
    }
    return type.kind == meta::Kind::asset ||
           (type.element != nullptr && holds_assets(*type.element, within));
}

/// Empties each of the files in a value, and adds it to `found`.
void take_out(Value& value, const meta::FieldType& type, const Files& files, Files& found) {
    auto* path = std::get_if<std::string>(&value.data());
    auto* items = std::get_if<Value::List>(&value.data());
    auto* entries = std::get_if<Value::Map>(&value.data());
    if (type.kind == meta::Kind::optional) {
        take_out(value, *type.element, files, found);
    } else if (type.kind == meta::Kind::asset && path != nullptr && files.contains(*path)) {
        found.insert(std::exchange(*path, {}));
    } else if (type.kind == meta::Kind::list && items != nullptr) {
        for (Value& item : *items) {
            take_out(item, *type.element, files, found);
        }
    } else if (type.kind == meta::Kind::map && entries != nullptr) {
        for (auto& entry : *entries) {
            take_out(entry.second, *type.element, files, found);
        }
    } else if (type.kind == meta::Kind::structure && entries != nullptr) {
        for (auto& [key, item] : *entries) {
            take_out(item, *find_field(type.structure(), key)->type, files, found);
        }
    }
}

void refresh(Behaviour& owner, const Type& type, const meta::Field& field, const Files& files,
             Files& named, Faults& faults) {
    const Value value = read_field(field, &owner);
    Value emptied = value;
    Files found;
    take_out(emptied, *field.type, files, found);
    // Emptying a file that unfolds would end the actors that came from it.
    if (!found.empty() && field.name != type.description->unfolds) {
        const Place place = place_of_file(*found.begin());
        Faults needs_one;
        needs_one.attempt(place, [&] { write_field(field, &owner, emptied, owner.actor()); });
        attempt_live(faults, place, [&] { write_field(field, &owner, value, owner.actor()); });
    }
    named.merge(found);
}

}  // namespace

void refresh_users(World& world, const Files& files, Faults& faults) {
    Engine& engine = Access::engine(world);
    std::vector<std::vector<const meta::Field*>> fields;
    for (const Type& type : engine.catalog.types()) {
        std::ranges::copy_if(
            type.fields, std::back_inserter(fields.emplace_back()), [](const meta::Field* field) {
                return !field->state && !field->holds_scene && holds_assets(*field->type);
            });
    }
    std::vector<Actor> actors;
    for (const Subsystem* subsystem : engine.start_order()) {
        actors.push_back(subsystem->actor());
    }
    for (Lane& lane : engine.lanes()) {
        lane.actors.walk_all([&](std::uint32_t slot) {
            actors.push_back(lane.actor(lane.actors.record(slot).key));
        });
    }
    for (const Actor actor : actors) {
        Files named;
        for (std::size_t place = 0; actor && place < table_of(actor).types.size(); ++place) {
            const Type& type = *table_of(actor).types[place];
            Behaviour& owner = behaviour_at(actor, place);
            for (const meta::Field* field : fields[type.index]) {
                refresh(owner, type, *field, files, named, faults);
            }
        }
        for (const std::string& file : named) {
            if (actor && table_of(actor).itinerary(message_description<AssetChanged>()).size > 0) {
                actor.call(AssetChanged{{file}});
            }
        }
    }
}

}  // namespace detail
}  // namespace troupe
