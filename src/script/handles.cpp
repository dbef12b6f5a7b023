#include "handles.hpp"

#include "machine.hpp"

#include <fmt/core.h>

namespace troupe::script {

namespace {

/// Its address is the registry's key for the actors' userdata, by id.
const char actors_key = 0;

template <class Held>
const Held& handle_at(lua_State* lua, int index, const char* what) {
    const auto* held = held_at<Held>(lua, index);
    if (held == nullptr) {
        throw Error{fmt::format("this takes {}, not {}{}", what, kind_at(lua, index),
                                index == 1 ? "; call it with a colon" : "")};
    }
    return *held;
}

int is_active(lua_State* lua) {
    lua_pushboolean(lua, handle_at<HeldTicket>(lua, 1, "a ticket").ticket.active() ? 1 : 0);
    return 1;
}

int cancel_ticket(lua_State* lua) {
    Machine::of(lua).world_to_change();
    handle_at<HeldTicket>(lua, 1, "a ticket").ticket.cancel();
    return 0;
}

int same_ticket(lua_State* lua) {
    const auto* left = held_at<HeldTicket>(lua, 1);
    const auto* right = held_at<HeldTicket>(lua, 2);
    lua_pushboolean(lua,
                    left != nullptr && right != nullptr && left->ticket == right->ticket ? 1 : 0);
    return 1;
}

int prefab_name(lua_State* lua) {
    push_text(lua, handle_at<HeldPrefab>(lua, 1, "a prefab").prefab->name());
    return 1;
}

int same_prefab(lua_State* lua) {
    const auto* left = held_at<HeldPrefab>(lua, 1);
    const auto* right = held_at<HeldPrefab>(lua, 2);
    lua_pushboolean(lua,
                    left != nullptr && right != nullptr && *left->prefab == *right->prefab ? 1 : 0);
    return 1;
}

}  // namespace

void open_handles(lua_State* lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &actors_key);
    define_tag(lua, Tag::ticket, "a ticket", {{"__eq", same_ticket}},
               {{"active", guarded<is_active>}, {"cancel", guarded<cancel_ticket>}});
    define_tag(lua, Tag::prefab, "a prefab",
               {{"__eq", same_prefab}, {"__tostring", guarded<prefab_name>}},
               {{"name", guarded<prefab_name>}});
}

void push_actor(lua_State* lua, Actor actor) {
    if (actor == Actor{}) {
        lua_pushnil(lua);
        return;
    }
    const auto id = static_cast<lua_Integer>(actor.id());
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &actors_key);
    lua_rawgeti(lua, -1, id);
    if (auto* known = held_at<HeldActor>(lua, -1); known != nullptr && known->actor == actor) {
        // Equal handles may differ in their slots, as a dead actor's from a save does.
        known->actor = actor;
    } else {
        lua_pop(lua, 1);
        const Budget::Free free{Budget::of(lua)};
        push_new(lua, HeldActor{.actor = actor});

        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, id);
    }
    lua_remove(lua, -2);
}

void push_ticket(lua_State* lua, Ticket ticket) {
    ticket == Ticket{} ? lua_pushnil(lua)
                       : static_cast<void>(push_new(lua, HeldTicket{.ticket = ticket}));
}

void push_prefab(lua_State* lua, const Prefab& prefab) {
    prefab ? static_cast<void>(push_new(lua, HeldPrefab{.prefab = &Machine::of(lua).keep(prefab)}))
           : lua_pushnil(lua);
}

Actor actor_at(lua_State* lua, int index) {
    return handle_at<HeldActor>(lua, index, "an actor").actor;
}

}  // namespace troupe::script
