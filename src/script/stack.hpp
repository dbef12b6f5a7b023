#pragma once

// Helpers for Lua's stack. Lua is built as C++, so a Lua error runs destructors as it unwinds. It
// must never pass through the engine, whose `catch (...)` would swallow it: see `Machine::run`.

#include <troupe/core/error.hpp>

#include <lua.hpp>

#include <cstdint>
#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::script {

/// The first member of every userdata that a script can reach.
enum class Tag : std::uint8_t { vector, actor, world, random, ticket, prefab, object };

/// Null unless the value is a userdata of that type.
template <class T>
T* held_at(lua_State* lua, int index) {
    auto* held = static_cast<T*>(lua_touserdata(lua, index));
    return held != nullptr && *reinterpret_cast<const Tag*>(held) == T::own_tag ? held : nullptr;
}

/// The registry keeps each tag's metatable after Lua's own entries, and its list of free
/// references.
inline int metatable_slot(Tag tag) {
    return LUA_RIDX_LAST + 2 + static_cast<int>(tag);
}

template <class T>
T& push_new(lua_State* lua, const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* made = new (lua_newuserdatauv(lua, sizeof(T), 0)) T{value};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable_slot(T::own_tag));
    lua_setmetatable(lua, -2);
    return *made;
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

/// An argument that must be a string.
inline std::string_view text_at(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TSTRING);
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

/// Turns a C++ exception into a Lua error. `pcall` would swallow the exception otherwise.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
    try {
        return Function(lua);
    } catch (const std::exception& error) {
        return luaL_error(lua, "%s", error.what());
    }
}

using Functions = std::initializer_list<luaL_Reg>;

/// Adds functions to the table on top of the stack.
void add_functions(lua_State* lua, Functions functions);
/// Makes the metatable for a tag. With `methods`, any other key is an error that says `what` lacks
/// it.
void define_tag(lua_State* lua, Tag tag, const char* what, Functions metamethods,
                Functions methods = {});
/// The keys of a table that are strings, sorted.
std::vector<std::string> names_in(lua_State* lua, int table);
/// `; did you mean "x"?`, or a list of the names if they are few.
std::string hint_for(std::string_view name, const std::vector<std::string>& names);
/// Pushes what `tostring` gives, which never holds an address.
std::string_view push_shown(lua_State* lua, int index);
/// "a number", "a vec3", and so on.
std::string kind_at(lua_State* lua, int index);

}  // namespace troupe::script
