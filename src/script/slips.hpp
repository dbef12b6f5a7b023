#pragma once

#include "program.hpp"

namespace troupe::script {

struct Slip {
    Line line;
    std::string text;
};

/// Finds a type's functions that are valid Lua, but that Troupe would not call as their author
/// meant. `messages` are the names of all the messages.
std::vector<Slip> slips_in(lua_State* lua, const Program& program, const Declaration& type,
                           const std::vector<std::string>& messages);

}  // namespace troupe::script
