#include "stack.hpp"

#include <troupe/ext/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace troupe::script {

namespace {

/// The upvalues are the methods, and what their owner is called.
int find_method(lua_State* lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        const std::string_view name = push_shown(lua, 2);
        const std::string hint = hint_for(name, names_in(lua, lua_upvalueindex(1)));
        const bool may_be_property = lua_getfield(lua, lua_upvalueindex(1), "value") != LUA_TNIL &&
                                     !hint.starts_with("; did");
        throw Error{fmt::format(
            R"({} has no function "{}"{})", lua_tostring(lua, lua_upvalueindex(2)), name,
            may_be_property
                ? R"(; read a property with value("position"), and find a behaviour with get("Health"))"
                : hint)};
    }
    return 1;
}

int refuse_key(lua_State* lua) {
    throw Error{
        fmt::format(R"(cannot write "{}" on {}; use one of its functions, such as an actor's set)",
                    push_shown(lua, 2), kind_at(lua, 1))};
}

int join_text(lua_State* lua) {
    push_shown(lua, 1);
    push_shown(lua, 2);
    lua_concat(lua, 2);
    return 1;
}

}  // namespace

void add_functions(lua_State* lua, Functions functions) {
    for (const auto& [name, function] : functions) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
}

void define_tag(lua_State* lua, Tag tag, const char* what, Functions metamethods,
                Functions methods) {
    lua_newtable(lua);
    lua_pushstring(lua, what);
    lua_setfield(lua, -2, "what");
    // Lua's own errors put "a" before this name.
    lua_pushstring(lua, std::strchr(what, ' ') + 1);
    lua_setfield(lua, -2, "__name");
    lua_newtable(lua);
    add_functions(lua, methods);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "methods");
    lua_pushstring(lua, what);
    lua_pushcclosure(lua, guarded<find_method>, 2);
    lua_setfield(lua, -2, "__index");
    add_functions(lua, {{"__newindex", guarded<refuse_key>}, {"__concat", join_text}});
    add_functions(lua, metamethods);
    lua_rawseti(lua, LUA_REGISTRYINDEX, metatable_slot(tag));
}

std::vector<std::string> names_in(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    std::vector<std::string> names;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            names.emplace_back(text_at(lua, -2));
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string hint_for(std::string_view name, const std::vector<std::string>& names) {
    // A name as long as a whole string could make the search slow.
    constexpr std::size_t longest = 100;
    return ext::suggestion(name.substr(0, longest),
                           std::vector<std::string_view>{names.begin(), names.end()});
}

std::string_view push_shown(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) < LUA_TTABLE) {
        luaL_tolstring(lua, index, nullptr);
    } else if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        luaL_tolstring(lua, index, nullptr);
    } else {
        push_text(
            lua, lua_isuserdata(lua, index) != 0 ? kind_at(lua, index) : luaL_typename(lua, index));
    }
    return text_at(lua, -1);
}

std::string kind_at(lua_State* lua, int index) {
    if (lua_isuserdata(lua, index) == 0 || luaL_getmetafield(lua, index, "what") == LUA_TNIL) {
        return lua_isnoneornil(lua, index) ? "nil" : std::string{"a "} + luaL_typename(lua, index);
    }
    std::string name{text_at(lua, -1)};
    lua_pop(lua, 1);
    return name;
}

}  // namespace troupe::script
