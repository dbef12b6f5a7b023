#pragma once

#include "stack.hpp"

#include <troupe/core/actor.hpp>
#include <troupe/core/prefab.hpp>

namespace troupe::script {

struct HeldActor {
    static constexpr Tag own_tag = Tag::actor;
    Tag tag = own_tag;
    Actor actor{};
};

struct HeldTicket {
    static constexpr Tag own_tag = Tag::ticket;
    Tag tag = own_tag;
    Ticket ticket{};
};

struct HeldPrefab {
    static constexpr Tag own_tag = Tag::prefab;
    Tag tag = own_tag;
    /// The machine keeps it until the callback ends.
    const Prefab* prefab = nullptr;
};

void open_handles(lua_State* lua);

/// These push nil for a null handle. An actor has one userdata at a time, so it can be a table's
/// key.
void push_actor(lua_State* lua, Actor actor);
void push_ticket(lua_State* lua, Ticket ticket);
void push_prefab(lua_State* lua, const Prefab& prefab);

/// An argument that must be an actor.
Actor actor_at(lua_State* lua, int index);

}  // namespace troupe::script
