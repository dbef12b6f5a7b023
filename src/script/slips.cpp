#include "slips.hpp"

#include "sealing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {

namespace {

using Role = Callback::Role;

/// Whether the scripts have the name as a member more than once: a definition, and then a use.
bool is_used(const Program& program, const std::string& name) {
    std::size_t count = 0;
    for (const Program::File& file : program.files) {
        for (const std::string& member : {':' + name, '.' + name}) {
            for (std::size_t at = file.text.find(member); at != member.npos && count < 2;
                 at = file.text.find(member, at + 1)) {
                ++count;
            }
        }
    }
    return count > 1;
}

/// What an unused function was probably meant to be, or nothing.
std::string advice_for(const Declaration& type, const std::string& name,
                       const std::vector<std::string>& messages) {
    if (std::ranges::count(messages, name) > 0) {
        return fmt::format("; to handle the message, write {}.handles:{}", type.name, name);
    }
    const std::string hint = hint_for(name, {"start", "update", "stop"});
    return hint.starts_with("; did") && hint.find('"' + name + '"') == hint.npos ? hint : "";
}

/// A function that is defined with a dot lacks `self`, so it has one parameter too few.
bool lacks_self(lua_State* lua, const Callback& callback) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.function);
    const char* first = lua_getlocal(lua, nullptr, 1);
    lua_Debug function;
    lua_getinfo(lua, ">u", &function);
    const int without_self = callback.role == Role::start || callback.role == Role::stop    ? 0
                             : callback.role == Role::phase || callback.role == Role::wraps ? 2
                                                                                            : 1;
    return first != nullptr && *first != '_' && std::string_view{first} != "self" &&
           function.nparams <= without_self;
}

}  // namespace

std::vector<Slip> slips_in(lua_State* lua, const Program& program, const Declaration& type,
                           const std::vector<std::string>& messages) {
    std::vector<Slip> slips;
    for (const Callback& callback : type.callbacks) {
        if (lacks_self(lua, callback)) {
            slips.push_back({callback.line,
                             "this function's first parameter gets the behaviour; define it with a "
                             "colon, or name that parameter self"});
        }
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, type.table);
    push_contents(lua, -1);
    for (const std::string& name : names_in(lua, -1)) {
        push_text(lua, name);
        if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
            if (const std::string advice = advice_for(type, name, messages);
                !advice.empty() && !is_used(program, name)) {
                slips.push_back({place_of_function(lua, -1),
                                 fmt::format("nothing calls {}:{}{}", type.name, name, advice)});
            }
        }
        lua_pop(lua, 1);
    }
    return slips;
}

}  // namespace troupe::script
