#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {
namespace {

bool owns_well_known(const Type& type) {
    return std::any_of(type.fields.begin(), type.fields.end(),
                       [](const meta::Field* field) { return field->well_known; });
}

}  // namespace

Key Composer::create(const Recipe& recipe, std::uint32_t parent, std::string_view name,
                     const Tags& tags) {
    if (parent != no_slot) {
        lane_.check_depth(lane_.actors().tree_links()[parent].depth + 1);
    }
    if (last_serial_ + 1 == first_subsystem_serial) {
        throw Error{fmt::format("a lane makes at most {} actors in its life", last_serial_)};
    }
    // Subsystems start before the actor exists, so that they never see a half-made actor.
    lane_.engine().subsystems().start_all(recipe.subsystems);
    ActorStore& actors = lane_.actors();
    const Key actor = actors.allocate(last_serial_ + 1);
    ++last_serial_;
    const std::uint32_t slot = slot_of(actor);
    lane_.lifecycle().queue_new(actor);
    actors.link(slot, parent);
    if (parent != no_slot && actors.record(parent).is(Record::dormant)) [[unlikely]] {
        actors.record(slot).set(Record::dormant, true);
    }
    lane_.names().enter(slot, name);
    if (tags) {
        lane_.tags().assign(slot, tags);
    }
    try {
        for (TreeListener* listener : lane_.engine().hooks().tree) {
            listener->created(lane_.number(), slot, parent);
        }
        attach_behaviours(actor, recipe);
    } catch (...) {
        lane_.lifecycle().discard(actor);
        throw;
    }
    return actor;
}

Behaviour& Composer::create_subsystem(const Type& type, Key serial) {
    ActorStore& actors = lane_.actors();
    const Key actor = actors.allocate(serial);
    // This tells a loop over the records that they may have moved.
    lane_.callbacks().interrupt();
    const std::uint32_t slot = slot_of(actor);
    Extras& extras = actors.extras(slot);
    extras.name = "@" + type.name;
    extras.numbered = false;
    for (TreeListener* listener : lane_.engine().hooks().tree) {
        listener->created(lane_.number(), slot, no_slot);
    }

    const Type* only = &type;
    const Table& table = lane_.engine().catalog().table({&only, 1});
    actors.prepare(slot, table);
    actors.set_ref(slot, 0, lane_.pool(type).create(slot));
    actors.set_table(slot, table);
    lane_.snapshot().publish_one(slot);
    return *actors.behaviour(slot, 0);
}

void Composer::construct(std::uint32_t slot, const Table& table) {
    ActorStore& actors = lane_.actors();
    const Table& old = actors.table(slot);
    // The actor keeps its old behaviours in their places until every new one is made.
    std::vector<BehaviourRef> all;
    all.reserve(table.size);
    actors.prepare(slot, table);
    try {
        for (const Type* type : table.types) {
            const int before = old.place(*type->description);
            all.push_back(before < 0 ? lane_.pool(*type).create(slot) : actors.ref(slot, before));
        }
    } catch (...) {
        for (; !all.empty(); all.pop_back()) {
            if (const Type& type = *table.types[all.size() - 1]; old.place(*type.description) < 0) {
                lane_.pool(type).destroy(*detail::resolve(actors.directory().chunks, all.back()));
            }
        }
        throw;
    }
    for (std::size_t place = 0; place < all.size(); ++place) {
        actors.set_ref(slot, place, all[place]);
    }
    actors.set_table(slot, table);
}

[[TROUPE_ALWAYS_INLINE]] inline void Composer::construct_first(std::uint32_t slot,
                                                               const Table& table) {
    ActorStore& actors = lane_.actors();
    actors.prepare(slot, table);
    std::size_t place = 0;
    try {
        for (; place < table.size; ++place) {
            actors.set_ref(slot, place, lane_.pool_at(table.parts[place].type).create(slot));
        }
    } catch (...) {
        while (place-- > 0) {
            lane_.pool(*table.types[place]).destroy(*actors.behaviour(slot, place));
        }
        throw;
    }
    actors.set_table(slot, table);
}

void Composer::attach_behaviours(Key actor, const Recipe& recipe) {
    ActorStore& actors = lane_.actors();
    const std::uint32_t slot = slot_of(actor);
    const Table& old = actors.table(slot);
    const Table& table = *recipe.table;
    if (old.size == 0) {
        construct_first(slot, table);
    } else {
        construct(slot, table);
    }
    for (std::size_t place = 0;
         actors.record(slot).is(Record::dormant) && place < table.types.size(); ++place) {
        Access::updates(*actors.behaviour(slot, place)) = false;
    }
    lane_.snapshot().touch(slot);
    lane_.lifecycle().queue_start(actor);

    // Null for a behaviour that the actor had before. A set-up may add or remove behaviours.
    const auto new_at = [&](std::size_t place) -> Behaviour* {
        if (old.size == 0 && actors.record(slot).shape() == table.shape) [[likely]] {
            return actors.behaviour(slot, place);
        }
        const meta::BehaviourDescription& type = *table.types[place]->description;
        return old.place(type) < 0 ? actors.behaviour(slot, type) : nullptr;
    };
    for (const auto& [place, attach] : recipe.attachments) {
        if (Behaviour* behaviour = new_at(place)) {
            attach(*behaviour);
        }
    }
    for (std::size_t place = 0; recipe.has_set_ups && place < table.types.size(); ++place) {
        const meta::Need* need = recipe.set_ups[place];
        if (Behaviour* behaviour = need != nullptr && need->set_up ? new_at(place) : nullptr) {
            need->set_up(*behaviour);
        }
    }
}

Behaviour& Composer::add(Key actor, const Type& type, bool ahead) {
    const std::uint32_t slot = slot_of(actor);
    const auto present = [&] { return lane_.actors().behaviour(slot, *type.description); };
    if (Behaviour* behaviour = present()) {
        return *behaviour;
    }
    const Table& old = lane_.actors().table(slot);
    std::vector<const Type*> listed = old.types;
    const auto goes_after = [&](const Type* other) {
        return !ahead || (owns_well_known(*other) &&
                          other->description->well_known_rank <= type.description->well_known_rank);
    };
    listed.insert(std::find_if_not(listed.begin(), listed.end(), goes_after), &type);

    const Recipe& recipe = lane_.engine().catalog().recipe(listed);
    for (const Type* kept : old.types) {
        const int place = recipe.table->place(*kept->description);
        if (const Type* subtype = recipe.table->types.at(place); subtype != kept) {
            throw Error{fmt::format("{} has {}, whose place {} would take; remove it first",
                                    lane_.names().path(slot), kept->name, subtype->name)};
        }
    }
    lane_.engine().subsystems().start_all(recipe.subsystems);
    attach_behaviours(actor, recipe);
    return *present();
}

void Composer::remove(Key actor, const Type& type) {
    const std::uint32_t slot = slot_of(actor);
    const Table& old = lane_.actors().table(slot);
    Behaviour* leaving = lane_.actors().behaviour(slot, *type.description);
    if (leaving == nullptr) {
        return;
    }
    const Type& actual = lane_.engine().catalog().type_of(*leaving);
    std::vector<const Type*> types;
    std::vector<BehaviourRef> staying;
    for (std::size_t place = 0; place < old.types.size(); ++place) {
        const Type* other = old.types[place];
        if (std::any_of(other->needs.begin(), other->needs.end(),
                        [&](const Type* need) { return actual.is(*need); })) {
            throw Error{fmt::format("cannot remove {} from {}: {} needs it", actual.name,
                                    lane_.names().path(slot), other->name)};
        }
        if (other != &actual) {
            types.push_back(other);
            staying.push_back(lane_.actors().ref(slot, place));
        }
    }
    const Table& table = lane_.engine().catalog().table(types);
    lane_.actors().prepare(slot, table);
    for (std::size_t place = 0; place < staying.size(); ++place) {
        lane_.actors().set_ref(slot, place, staying[place]);
    }
    lane_.actors().set_table(slot, table);
    lane_.snapshot().touch(slot);
    Access::retire(*leaving);
    lane_.tickets().cancel_all(slot, &actual);
    lane_.lifecycle().queue_removal(*leaving);
    for (TreeListener* listener : lane_.engine().hooks().tree) {
        listener->removed(*leaving);
    }
}

const Recipe& Composer::recipe_for(std::span<const meta::BehaviourDescription* const> types) {
    if (last_recipe_ == nullptr || last_recipe_->outdated ||
        !std::ranges::equal(types, last_types_, {}, {}, &Type::description)) {
        const Catalog& catalog = lane_.engine().catalog();
        last_recipe_ = nullptr;
        last_types_.clear();
        for (const meta::BehaviourDescription* type : types) {
            last_types_.push_back(&catalog.type(*type));
        }
        last_recipe_ = &catalog.recipe(last_types_);
    }
    return *last_recipe_;
}

}  // namespace troupe::core
