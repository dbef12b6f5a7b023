#pragma once

#include "stack.hpp"

namespace troupe::script {

/// Fills the globals with the parts of Lua's libraries that are safe, and the same in every run.
void open_sandbox(lua_State* lua);
/// Call this once the globals are complete.
void seal_sandbox(lua_State* lua);

}  // namespace troupe::script
