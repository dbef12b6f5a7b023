#pragma once

// Lua's `next` and `pairs` follow a hash whose seed changes with each run. These go through
// booleans, numbers, strings and then actors, each in rising order, and refuse any other key.

#include "stack.hpp"

namespace troupe::script {

int ordered_next(lua_State* lua);
int ordered_pairs(lua_State* lua);

}  // namespace troupe::script
