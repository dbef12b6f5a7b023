#pragma once

#include "objects.hpp"

namespace troupe::script {

/// Adds a behaviour's functions to the table on top of the stack: those of `Behaviour`, those that
/// its C++ type exposes, and those that its script defines.
void add_behaviour_functions(lua_State* lua, const meta::BehaviourDescription& type);

/// Whether the type exposes a C++ function of that name. Such a function hides a field.
bool has_function(const meta::BehaviourDescription& type, std::string_view name);

}  // namespace troupe::script
