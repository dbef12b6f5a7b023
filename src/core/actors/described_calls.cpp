// The functions of <troupe/ext/actors.hpp>.

#include "actors/actor_access.hpp"
#include "actors/spawning.hpp"
#include "reflect/type_names.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>

#include <algorithm>

namespace troupe::ext {

using core::lane_of;
using detail::Access;

namespace {

const meta::MessageDescription& type_in(const AnyMessage& message) {
    if (message.type() == nullptr) {
        throw Error{"cannot send an empty message"};
    }
    return *message.type();
}

}  // namespace

bool is_dormant(Actor actor) {
    core::Lane* lane = lane_of(actor);
    return lane != nullptr && lane->dormancy().is_dormant(Access::key(actor));
}

bool is_accessible(Actor actor) {
    return !core::in_hidden_lane(actor);
}

std::uint32_t index_of(Actor actor) {
    return core::slot_of(actor);
}

std::uint32_t depth_of(Actor actor) {
    const bool is_readable = is_accessible(actor) && core::readable(actor) != nullptr;
    return is_readable ? lane_of(actor)->actors().depth(index_of(actor)) : 0;
}

bool is_within(Actor actor, Actor top) {
    if (!top || actor.lane() != top.lane()) {
        return false;
    }
    while (actor && actor != top) {
        actor = actor.parent();
    }
    return actor == top;
}

std::vector<Actor> subtree_of(Actor top, const std::function<bool(Actor)>& descend) {
    std::vector<Actor> found;
    for (std::vector<Actor> waiting(top ? 1 : 0, top); !waiting.empty();) {
        found.push_back(waiting.back());
        waiting.pop_back();
        if (!descend || descend(found.back())) {
            const std::vector<Actor> children = found.back().children();
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
    }
    return found;
}

std::span<const meta::BehaviourDescription* const> types_of(Actor actor) {
    const core::Table* table = core::visible_table(actor);
    return table == nullptr ? std::span<const meta::BehaviourDescription* const>{}
                            : table->descriptions;
}

std::vector<Behaviour*> behaviours_of(World& world, const meta::BehaviourDescription& type) {
    std::vector<Behaviour*> all;
    core::Engine& engine = detail::Access::engine(world);
    const core::Type* known = engine.catalog().find(type);
    if (known == nullptr) {
        return all;
    }
    for (core::Lane& lane : engine.lanes()) {
        const auto first = std::ssize(all);
        for (const core::Type* subtype : known->subtypes) {
            lane.pool(*subtype).each([&all](const Behaviour& each) {
                if (!each.dormant()) {
                    all.push_back(const_cast<Behaviour*>(&each));
                }
            });
        }
        // A pool's order may differ after a save, but the order of the ids does not.
        const auto id_of = [](const Behaviour* each) { return each->actor().id(); };
        if (const std::span own{all.begin() + first, all.end()};
            !std::ranges::is_sorted(own, {}, id_of)) {
            std::ranges::sort(own, {}, id_of);
        }
    }
    return all;
}

std::string lane_name_of(Actor actor) {
    return std::string{lane_of(actor)->name()};
}

Behaviour& behaviour_at(Actor actor, std::size_t place) {
    return *lane_of(actor)->actors().behaviour(index_of(actor), place);
}

const meta::BehaviourDescription& type_of(const Behaviour& behaviour) {
    return *core::catalog_of(behaviour.world()).type_of(behaviour).description;
}

Behaviour* get(Actor actor, const meta::BehaviourDescription& type) {
    return Access::get(actor, type);
}

bool has(Actor actor, const meta::BehaviourDescription& type) {
    const core::Table* table = core::visible_table(actor);
    return table != nullptr && table->place(type) >= 0;
}

Behaviour& add(Actor actor, const meta::BehaviourDescription& type) {
    return Access::add(actor, type);
}

void remove(Actor actor, const meta::BehaviourDescription& type) {
    Access::remove(actor, type);
}

Actor spawn(World& world, std::span<const meta::BehaviourDescription* const> types,
            const SpawnOptions& options, const std::function<void(Actor)>& prepare) {
    return core::spawn(Access::engine(world), types, options, prepare);
}

Subsystem& subsystem(World& world, const meta::BehaviourDescription& type) {
    return static_cast<Subsystem&>(Access::subsystem(world, type));
}

bool call(Actor actor, AnyMessage& message) {
    return Access::call(actor, type_in(message), message.data());
}

Ticket send_after(Actor actor, double seconds, AnyMessage message) {
    return Access::schedule(actor, seconds, type_in(message), message.data());
}

void broadcast(World& world, const AnyMessage& message, std::optional<std::string_view> tag) {
    Access::broadcast(world, type_in(message), message.data(), tag);
}

Ticket listen(Behaviour& listener, Actor other, const meta::MessageDescription& message) {
    using Role = meta::Method::Role;
    const auto preference = [&message](const meta::Method& method) {
        const bool is_for_it = method.message != nullptr && method.message->id == message.id;
        return is_for_it && method.role == Role::listener  ? 3
               : is_for_it && method.role == Role::handler ? 2
               : method.message == nullptr                 ? 1
                                                           : 0;
    };
    const meta::BehaviourDescription& type = type_of(listener);
    const auto best = std::ranges::max_element(type.methods, {}, preference);
    if (best == type.methods.end() || preference(*best) == 0) {
        throw Error{
            fmt::format("{} neither handles {} nor listens for it", type.name, message.name)};
    }
    return Access::listen(listener, other, best->key.c_str(),
                          best->message == nullptr
                              ? std::string{message.stock ? core::stock_prefix : ""} + message.name
                              : "");
}

void* find_interface(Actor actor, std::string_view name) {
    for (const meta::BehaviourDescription* type : types_of(actor)) {
        if (const auto provided = std::ranges::find(type->interfaces, name, &meta::Interface::name);
            provided != type->interfaces.end()) {
            return provided->cast(*get(actor, *type));
        }
    }
    return nullptr;
}

}  // namespace troupe::ext
