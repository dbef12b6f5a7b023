#pragma once

// The functions of `self.actor` and `self.world`, which are those of `Actor` and `World`.

#include "stack.hpp"

#include <troupe/core/any_message.hpp>

namespace troupe::script {

/// What a call into the engine costs, in instructions.
inline constexpr std::size_t call_cost = 40;

void open_actor_calls(lua_State* lua);
void open_world_calls(lua_State* lua);
void push_world(lua_State* lua);

/// A message from the arguments at `index`: a message's name and perhaps a table of its fields, or
/// else a message. Moves `index` past them.
AnyMessage message_at(lua_State* lua, int& index);

/// Does what `Actor::set` does, with the value at `index`.
void set_property(lua_State* lua, Actor actor, std::string_view property, int index);

}  // namespace troupe::script
