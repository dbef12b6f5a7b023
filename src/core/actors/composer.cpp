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

Key Composer::create(const Recipe& recipe, std::uint32_t parent, std::string_view name, Tags tags) {
    if (parent != no_slot) {
        lane_.check_depth(lane_.actors().tree_links()[parent].depth + 1);
    }
    if (last_serial_ + 1 == first_subsystem_serial) {
        throw Error{fmt::format("a lane makes at most {} actors in its life", last_serial_)};
    }
    // Subsystems start before the actor exists, so that they never see a half-made actor.
    for (const Type* type : recipe.table->types) {
        lane_.engine().subsystems().start_needed(*type);
    }
    const Key actor =
        lane_.actors().allocate(last_serial_ + 1, lane_.engine().catalog().empty_table());
    const std::uint32_t slot = slot_of(actor);
    lane_.lifecycle().queue_start(actor, true);
    ++last_serial_;
    lane_.actors().link(slot, parent);
    lane_.actors().record(slot).dormant =
        parent != no_slot && lane_.actors().record(parent).dormant;
    lane_.names().enter(slot, name);
    lane_.tags().assign(slot, std::move(tags));
    lane_.snapshot().touch(slot);
    try {
        for (TreeListener* listener : lane_.engine().hooks().tree) {
            listener->created(lane_.actor(actor));
        }
        attach_behaviours(actor, recipe);
    } catch (...) {
        lane_.lifecycle().discard(actor);
        throw;
    }
    return actor;
}

Behaviour& Composer::create_subsystem(const Type& type, Key serial) {
    const Key actor = lane_.actors().allocate(serial, lane_.engine().catalog().empty_table());
    // This tells a loop over the records that they may have moved.
    lane_.callbacks().activity().progress.unsettled = true;
    const std::uint32_t slot = slot_of(actor);
    lane_.actors().record(slot).subsystem = true;
    Extras& extras = lane_.actors().extras(slot);
    extras.name = "@" + type.name;
    extras.numbered = false;
    for (TreeListener* listener : lane_.engine().hooks().tree) {
        listener->created(lane_.actor(actor));
    }

    Behaviour* subsystem = &lane_.pool(type).create(lane_.actor(actor));
    const Type* only = &type;
    lane_.actors().set_behaviours(slot, lane_.engine().catalog().table({&only, 1}),
                                  {&subsystem, 1});
    lane_.snapshot().publish_one(slot);
    return *subsystem;
}

void Composer::attach_behaviours(Key actor, const Recipe& recipe) {
    const std::uint32_t slot = slot_of(actor);
    const Table& old = *lane_.actors().record(slot).table;
    const std::vector<const Type*>& types = recipe.table->types;
    const auto is_new = [&](std::size_t place) {
        return old.types.empty() || old.place(*types[place]->description) < 0;
    };

    const std::size_t first = made_.size();
    const Actor handle = lane_.actor(actor);
    try {
        for (std::size_t place = 0; place < types.size(); ++place) {
            const Type& type = *types[place];
            made_.push_back(is_new(place) ? &lane_.pool(type).create(handle)
                                          : lane_.actors().behaviour(lane_.actors().record(slot),
                                                                     *type.description));
        }
    } catch (...) {
        for (; made_.size() > first; made_.pop_back()) {
            if (const std::size_t place = made_.size() - 1 - first; is_new(place)) {
                lane_.pool(*types[place]).destroy(*made_.back());
            }
        }
        throw;
    }
    lane_.actors().set_behaviours(slot, *recipe.table, std::span{made_}.subspan(first));
    if (lane_.actors().record(slot).dormant) {
        for (Behaviour* behaviour : std::span{made_}.subspan(first)) {
            Access::updates(*behaviour) = false;
        }
    }
    lane_.snapshot().touch(slot);
    made_.resize(first);
    lane_.lifecycle().queue_start(actor, false);

    // Behaviours are looked up by type rather than by index, since a set-up may add behaviours.
    const auto present = [&](std::size_t place) {
        return is_new(place) ? lane_.actors().behaviour(lane_.actors().record(slot),
                                                        *types[place]->description)
                             : nullptr;
    };
    for (std::size_t place = 0; place < types.size(); ++place) {
        const meta::BehaviourDescription& type = *types[place]->description;
        Behaviour* behaviour =
            type.attach != nullptr || type.base != nullptr ? present(place) : nullptr;
        if (behaviour != nullptr) {
            run_attach(type, *behaviour);
        }
    }
    for (std::size_t place = 0; place < types.size(); ++place) {
        const meta::Need* need = recipe.set_ups[place];
        if (Behaviour* behaviour = need != nullptr && need->set_up ? present(place) : nullptr) {
            need->set_up(*behaviour);
        }
    }
}

Behaviour& Composer::add(Key actor, const Type& type, bool ahead) {
    const std::uint32_t slot = slot_of(actor);
    const auto present = [&] {
        return lane_.actors().behaviour(lane_.actors().record(slot), *type.description);
    };
    if (Behaviour* behaviour = present()) {
        return *behaviour;
    }
    const Table& old = *lane_.actors().record(slot).table;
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
    for (const Type* needed : recipe.table->types) {
        lane_.engine().subsystems().start_needed(*needed);
    }
    attach_behaviours(actor, recipe);
    return *present();
}

void Composer::remove(Key actor, const Type& type) {
    const std::uint32_t slot = slot_of(actor);
    const Record& record = lane_.actors().record(slot);
    Behaviour* leaving = lane_.actors().behaviour(record, *type.description);
    if (leaving == nullptr) {
        return;
    }
    const Type& actual = lane_.engine().catalog().type_of(*leaving);
    std::vector<const Type*> types;
    std::vector<Behaviour*> staying;
    for (std::size_t place = 0; place < record.table->types.size(); ++place) {
        const Type* other = record.table->types[place];
        if (std::any_of(other->needs.begin(), other->needs.end(),
                        [&](const Type* need) { return actual.is(*need); })) {
            throw Error{fmt::format("cannot remove {} from {}: {} needs it", actual.name,
                                    lane_.names().path(slot), other->name)};
        }
        if (other != &actual) {
            types.push_back(other);
            staying.push_back(lane_.actors().behaviour(record, place));
        }
    }
    lane_.actors().set_behaviours(slot, lane_.engine().catalog().table(types), staying);
    lane_.snapshot().touch(slot);
    Access::live(*leaving) = Access::updates(*leaving) = false;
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
