#pragma once

#include <troupe/core/registry.hpp>

#include <string>

namespace troupe::script {

/// A definition file for the Lua language server: api.lua, and a class for each type.
std::string annotations_for(const Registry& types);

}  // namespace troupe::script
