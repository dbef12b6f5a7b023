#include "live/asset_users.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "live/revision.hpp"

#include <troupe/scene/asset_changed.hpp>

#include <algorithm>

namespace troupe {

void AssetChanged::describe(MessageType<AssetChanged>& type) {
    type.name("AssetChanged")
        .doc("A file that the actor refers to has been read again by a live reload.")
        .field("file", &AssetChanged::file);
}

namespace scene {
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

void refresh(Behaviour& owner, const core::Type& type, const meta::Field& field, const Files& files,
             Files& named, Faults& faults) {
    const Value value = ext::read_field(field, &owner);
    Value emptied = value;
    Files found;
    ext::walk(emptied, field, [&](const ext::ValuePart& part) {
        auto* path = std::get_if<std::string>(&part.value.data());
        if (part.type.kind == meta::Kind::asset && path != nullptr && files.contains(*path)) {
            found.insert(std::exchange(*path, {}));
        }
        return true;
    });
    // Clearing a field that unfolds a model would destroy the actors that came from the model.
    if (!found.empty() && field.name != type.description->unfolds) {
        const Place place = place_of_file(*found.begin());
        Faults needs_one;
        needs_one.attempt(place, [&] { ext::write_field(field, &owner, emptied, owner.actor()); });
        attempt_live(faults, place, [&] { ext::write_field(field, &owner, value, owner.actor()); });
    }
    named.merge(found);
}

}  // namespace

void refresh_users(World& world, const Files& files, Faults& faults) {
    std::vector<std::vector<const meta::Field*>> fields(core::catalog_of(world).type_count());
    for (const core::Type& type : core::catalog_of(world).types()) {
        std::ranges::copy_if(
            type.fields, std::back_inserter(fields[type.index]), [](const meta::Field* field) {
                return !field->state && !field->holds_scene && holds_assets(*field->type);
            });
    }
    std::vector<Actor> actors;
    for (const Subsystem* subsystem : core::started_subsystems(world)) {
        actors.push_back(subsystem->actor());
    }
    core::each_actor(world, std::nullopt, [&](Actor actor) { actors.push_back(actor); });
    for (const Actor actor : actors) {
        Files named;
        for (std::size_t place = 0; actor && place < core::table_of(actor).types.size(); ++place) {
            const core::Type& type = *core::table_of(actor).types[place];
            Behaviour& owner = ext::behaviour_at(actor, place);
            for (const meta::Field* field : fields[type.index]) {
                refresh(owner, type, *field, files, named, faults);
            }
        }
        for (const std::string& file : named) {
            if (actor &&
                core::table_of(actor).chain(detail::message_description<AssetChanged>()).size > 0) {
                actor.call(AssetChanged{{file}});
            }
        }
    }
}

}  // namespace scene
}  // namespace troupe
