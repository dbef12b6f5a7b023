#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace troupe::core {
namespace {

bool owns_well_known(const Type& type) {
    return std::any_of(type.fields.begin(), type.fields.end(),
                       [](const meta::Field* field) { return field->well_known; });
}

/// A new actor's behaviour counts as started if it has neither `start` nor `stop`, so that starting
/// the actor need not visit it.
Stage first_stage(Table::Part part, bool announced) {
    return !announced && part.is_inert() ? Stage::started : Stage::waiting;
}

}  // namespace

template <std::size_t N>
std::size_t Composer::create_siblings(const Recipe& recipe, std::uint32_t parent,
                                      std::span<const Labels> labels,
                                      std::span<std::uint32_t, N> room) {
    ActorStore& actors = lane_.actors();
    if (parent != no_slot) {
        lane_.check_depth(actors.depth(parent) + 1);
    }
    // Subsystems start before the actors exist, so that they never see a half-made actor.
    lane_.engine().subsystems().start_all(recipe.subsystems);
    const Key first = last_serial_ + 1;
    if (first <= first_subsystem_serial && first + room.size() > first_subsystem_serial)
        [[unlikely]] {
        refuse_serial();
    }
    const std::span<const std::uint32_t, N> slots{room.data(), actors.allocate(first, room)};
    last_serial_ += slots.size();
    lane_.lifecycle().queue_new(first, slots);
    actors.link_new(slots, parent);
    try {
        const bool dormant = parent != no_slot && actors.record(parent).is(Record::dormant);
        for (std::size_t index = 0; index < slots.size(); ++index) {
            if (dormant) [[unlikely]] {
                actors.record(slots[index]).set(Record::dormant, true);
            }
            lane_.names().enter(slots[index], labels[index].name);
            if (*labels[index].tags) {
                lane_.tags().assign(slots[index], *labels[index].tags);
            }
        }
        for (TreeListener* listener : lane_.engine().hooks().tree) {
            listener->created(lane_.number(), slots, parent);
        }
        construct_first(slots, *recipe.table, false);
        for (const std::uint32_t slot : slots) {
            attach_new(slot, nullptr, recipe);
        }
    } catch (...) {
        for (const std::uint32_t slot : std::views::reverse(slots)) {
            lane_.lifecycle().discard(actors.key(slot));
        }
        throw;
    }
    return slots.size();
}

void Composer::refuse_serial() {
    throw Error{
        fmt::format("a lane makes at most {} actors in its life", first_subsystem_serial - 1)};
}

Key Composer::create(const Recipe& recipe, std::uint32_t parent, std::string_view name,
                     const Tags& tags) {
    const Labels labels{name, &tags};
    std::array<std::uint32_t, 1> slot{};
    create_siblings(recipe, parent, {&labels, 1}, std::span{slot});
    return lane_.actors().key(slot.front());
}

std::size_t Composer::create_some(const Recipe& recipe, std::uint32_t parent,
                                  std::span<const Labels> labels, std::span<Actor> made) {
    if (labels.size() == 1 || recipe.looks_around) {
        made.front() =
            lane_.actor(create(recipe, parent, labels.front().name, *labels.front().tags));
        return 1;
    }
    std::array<std::uint32_t, most_at_once> slots;
    const std::size_t count = create_siblings(
        recipe, parent, labels, std::span{slots}.first(std::min(most_at_once, labels.size())));
    for (std::size_t index = 0; index < count; ++index) {
        made[index] = Access::handle<Actor>(lane_.anchor(),
                                            lane_.actors().record(slots[index]).key(slots[index]));
    }
    return count;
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
        listener->created(lane_.number(), {&slot, 1}, no_slot);
    }

    const Type* only = &type;
    const Table& table = lane_.engine().catalog().table({&only, 1});
    actors.prepare(slot, table);
    actors.set_ref(slot, 0, lane_.pool(type).create(slot));
    actors.set_table(slot, table);
    lane_.snapshot().publish_one(slot);
    return *actors.behaviour(slot, 0);
}

void Composer::construct(std::uint32_t slot, const Table& table, bool announced) {
    ActorStore& actors = lane_.actors();
    const Table& old = actors.table(slot);
    // The actor keeps its old behaviours in their places until every new one is made.
    std::vector<BehaviourRef> all;
    all.reserve(table.size);
    actors.prepare(slot, table);
    try {
        for (const Type* type : table.types) {
            const int before = old.place(*type->description);
            all.push_back(before < 0 ? lane_.pool(*type).create(
                                           slot, first_stage(table.parts[all.size()], announced))
                                     : actors.ref(slot, before));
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

template <std::size_t N>
void Composer::construct_first(std::span<const std::uint32_t, N> slots, const Table& table,
                               bool announced) {
    ActorStore& actors = lane_.actors();
    actors.prepare(std::ranges::max(slots), table);
    std::size_t place = 0;
    std::size_t index = 0;
    try {
        for (; place < table.size; ++place) {
            Pool& pool = lane_.pool_at(table.parts[place].type);
            const Stage stage = first_stage(table.parts[place], announced);
            for (index = 0; index < slots.size(); ++index) {
                actors.set_ref(slots[index], place, pool.create(slots[index], stage));
            }
        }
    } catch (...) {
        for (++place; place-- > 0; index = slots.size()) {
            while (index-- > 0) {
                lane_.pool(*table.types[place]).destroy(*actors.behaviour(slots[index], place));
            }
        }
        throw;
    }
    for (const std::uint32_t slot : slots) {
        actors.set_table(slot, table);
    }
}

void Composer::attach_behaviours(Key actor, const Recipe& recipe) {
    const std::uint32_t slot = slot_of(actor);
    const Table& old = lane_.actors().table(slot);
    const bool announced = lane_.actors().record(slot).is(Record::announced);
    if (old.size == 0) {
        construct_first(std::span<const std::uint32_t, 1>{&slot, 1}, *recipe.table, announced);
    } else {
        construct(slot, *recipe.table, announced);
    }
    lane_.lifecycle().queue_start(actor);
    attach_new(slot, &old, recipe);
}

[[TROUPE_ALWAYS_INLINE]] inline void Composer::attach_new(std::uint32_t slot, const Table* old,
                                                          const Recipe& recipe) {
    ActorStore& actors = lane_.actors();
    const Table& table = *recipe.table;
    for (std::size_t place = 0; actors.record(slot).is(Record::dormant) && place < table.size;
         ++place) {
        Access::updates(*actors.behaviour(slot, place)) = false;
    }
    lane_.snapshot().touch(slot);

    // Null for a behaviour that the actor had before. A set-up may add or remove behaviours.
    const auto new_at = [&](std::size_t place) -> Behaviour* {
        if (old == nullptr && actors.record(slot).shape() == table.shape) [[likely]] {
            return actors.behaviour(slot, place);
        }
        const meta::BehaviourDescription& type = *table.types[place]->description;
        return old == nullptr || old->place(type) < 0 ? actors.behaviour(slot, type) : nullptr;
    };
    for (const auto& [place, attach] : recipe.attachments) {
        if (Behaviour* behaviour = new_at(place)) {
            attach(*behaviour);
        }
    }
    for (std::size_t place = 0; recipe.has_set_ups && place < table.size; ++place) {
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

const Recipe& Composer::find_recipe(std::span<const meta::BehaviourDescription* const> types) {
    const Catalog& catalog = lane_.engine().catalog();
    listed_.clear();
    for (const meta::BehaviourDescription* type : types) {
        listed_.push_back(&catalog.type(*type));
    }
    last_recipe_ = nullptr;
    last_types_.assign(types.begin(), types.end());
    last_recipe_ = &catalog.recipe(listed_);
    return *last_recipe_;
}

}  // namespace troupe::core
