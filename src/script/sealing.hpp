#pragma once

// A script keeps no state outside its fields, so whatever it has made while loading is sealed. A
// sealed table is empty. Its metatable reads from a hidden table with the entries, and refuses
// writes.

#include "stack.hpp"

namespace troupe::script {

/// Call once for a new state.
void open_sealing(lua_State* lua);

/// Seals every table that can be reached from the value on top of the stack, and pops the value.
/// Throws `ScriptError` for a function that could change one of its upvalues.
void seal_all(lua_State* lua);
/// Makes a missing key of a sealed table an error, with a hint. `name` is empty for the globals.
void refuse_missing_keys(lua_State* lua, int table, const char* name);

[[nodiscard]] bool is_sealed(lua_State* lua, int table);
/// Pushes the table that has the entries: the table itself, unless it is sealed. A script must
/// never get it.
void push_contents(lua_State* lua, int table);

/// Lua's own functions of these names would see, or spoil, how a table is sealed.
int sealed_getmetatable(lua_State* lua);
int sealed_setmetatable(lua_State* lua);
int sealed_rawget(lua_State* lua);
int sealed_rawset(lua_State* lua);
int sealed_rawlen(lua_State* lua);

/// The error for a function that assigns to a local which outlives it.
std::string assignment_refusal(std::string_view name);

}  // namespace troupe::script
