#include "sealing.hpp"

#include "bytecode.hpp"
#include "script_error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {

namespace {

// The addresses of these are keys that no script can make.
/// In a seal: the hidden table, and the metatable that the script gave the table.
const char contents_key = 0;
const char metatable_key = 0;
/// In the registry: the values that have been sealed, and each hidden table's sealed table.
const char visited_key = 0;
const char owners_key = 0;

constexpr const char* declare_a_field =
    R"(a script keeps state only in its fields, so declare a field under "state")";

int refuse_write(lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    const bool is_global = lua_rawequal(lua, 1, -1) != 0;
    const std::string_view key = push_shown(lua, 2);
    throw Error{
        is_global
            ? fmt::format(
                  R"(cannot write the global "{}"; write "local" before it, or declare a field under "state" if it must last)",
                  key)
            : fmt::format(R"(cannot write "{}" in a table that outlives the callback; {})", key,
                          declare_a_field)};
}

int refuse_missing(lua_State* lua) {
    const std::string_view owner = text_at(lua, lua_upvalueindex(1));
    const std::string_view key = push_shown(lua, 2);
    constexpr std::array left_out{"io",         "os",       "debug",  "coroutine",      "package",
                                  "load",       "loadfile", "dofile", "collectgarbage", "dump",
                                  "randomseed", "_G"};
    const std::string hint =
        std::ranges::count(left_out, key) > 0
            ? "; scripts do without it, so that they are safe and can be replayed"
        : key == "self" ? "; define the function with a colon, as in function T:start()"
                        : hint_for(key, names_in(lua, 1));
    throw Error{owner.empty() ? fmt::format(R"(there is no global "{}"{})", key, hint)
                              : fmt::format(R"({} has no "{}"{})", owner, key, hint)};
}

/// Calls a script's `__index` with the sealed table, in place of the hidden one.
int index_through_script(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    return 1;
}

/// Copies the metamethods of the table's own metatable to its seal.
void keep_metamethods(lua_State* lua, int table, int hidden, int seal) {
    if (lua_getmetatable(lua, table) == 0) {
        return;
    }
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, seal, &metatable_key);
    push_contents(lua, -1);
    for (const std::string& name : names_in(lua, -1)) {
        if (!name.starts_with("__") || name == "__gc" || name == "__mode" || name == "__newindex") {
            continue;
        }
        push_text(lua, name);
        push_text(lua, name);
        const int type = lua_rawget(lua, -3);
        if (name != "__index") {
            lua_rawset(lua, seal);
            continue;
        }
        if (type == LUA_TFUNCTION) {
            lua_pushvalue(lua, table);
            lua_pushcclosure(lua, index_through_script, 2);
        }
        lua_newtable(lua);
        lua_insert(lua, -3);
        lua_rawset(lua, -3);
        lua_setmetatable(lua, hidden);
    }
}

void seal_table(lua_State* lua, int table) {
    const int hidden = lua_gettop(lua) + 1;
    const int seal = hidden + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    add_functions(lua, {{"__newindex", guarded<refuse_write>}, {"__len", sealed_rawlen}});
    lua_pushvalue(lua, hidden);
    lua_setfield(lua, seal, "__index");
    lua_pushvalue(lua, hidden);
    lua_rawsetp(lua, seal, &contents_key);
    keep_metamethods(lua, table, hidden, seal);
    lua_settop(lua, seal);
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, hidden);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
    lua_setmetatable(lua, table);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &owners_key);
    lua_insert(lua, -2);
    lua_pushvalue(lua, table);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/// Finds what can be reached from a value, breadth first.
class Reach {
public:
    explicit Reach(lua_State* lua)
        : lua_{lua}, visited_{lua_gettop(lua) + 1}, found_{visited_ + 1} {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &visited_key);
        is_library_ = lua_rawlen(lua, visited_) == 0;
        lua_pushboolean(lua, 1);
        lua_rawseti(lua, visited_, 1);
        lua_newtable(lua);
        add(visited_ - 1);
    }

    void seal() {
        for (lua_Integer next = 1; next <= count_; ++next, lua_settop(lua_, found_)) {
            lua_rawgeti(lua_, found_, next) == LUA_TTABLE ? enter_table(found_ + 1)
                                                          : enter_function(found_ + 1);
        }
        for (lua_Integer next = 1; next <= count_; ++next, lua_settop(lua_, found_)) {
            if (lua_rawgeti(lua_, found_, next) == LUA_TTABLE) {
                seal_table(lua_, found_ + 1);
            }
        }
        lua_settop(lua_, visited_ - 2);
    }

private:
    void add(int index) {
        index = lua_absindex(lua_, index);
        if (!lua_istable(lua_, index) && !lua_isfunction(lua_, index)) {
            return;
        }
        lua_pushvalue(lua_, index);
        if (lua_rawget(lua_, visited_) == LUA_TNIL) {
            lua_pushvalue(lua_, index);
            lua_pushboolean(lua_, 1);
            lua_rawset(lua_, visited_);
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, found_, ++count_);
        }
        lua_pop(lua_, 1);
    }

    void enter_table(int table) {
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            add(-2);
            add(-1);
        }
        // The metatable may be the hidden table of one that is sealed already.
        if (lua_getmetatable(lua_, table) != 0) {
            lua_rawgetp(lua_, LUA_REGISTRYINDEX, &owners_key);
            lua_pushvalue(lua_, -2);
            if (lua_rawget(lua_, -2) == LUA_TNIL) {
                add(-3);
            }
        }
    }

    void enter_function(int function) {
        if (lua_iscfunction(lua_, function) != 0) {
            if (!is_library_ && lua_getupvalue(lua_, function, 1) != nullptr) {
                throw Error{fmt::format(
                    "an iterator cannot be kept after the script has loaded; {}", declare_a_field)};
            }
            return;
        }
        if (const auto assigned = is_library_ ? std::vector<CompiledFunction::Assignment>{}
                                              : CompiledFunction::at(lua_, function).assignments();
            !assigned.empty()) {
            throw ScriptError{{place_of_function(lua_, function).chunk, assigned.front().line},
                              assignment_refusal(assigned.front().name)};
        }
        for (int upvalue = 1; lua_getupvalue(lua_, function, upvalue) != nullptr;
             ++upvalue, lua_pop(lua_, 1)) {
            add(-1);
        }
    }

    lua_State* lua_;
    int visited_;
    int found_;
    /// The first values to be sealed are the sandbox's own.
    bool is_library_ = false;
    lua_Integer count_ = 0;
};

}  // namespace

std::string assignment_refusal(std::string_view name) {
    return fmt::format(R"(a function cannot assign to "{}", which outlives it; {})", name,
                       declare_a_field);
}

void open_sealing(lua_State* lua) {
    for (const char* key : {&visited_key, &owners_key}) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    }
}

void seal_all(lua_State* lua) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    Reach{lua}.seal();
}

void refuse_missing_keys(lua_State* lua, int table, const char* name) {
    push_contents(lua, table);
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, guarded<refuse_missing>, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

bool is_sealed(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    push_contents(lua, table);
    const bool differs = lua_rawequal(lua, table, -1) == 0;
    lua_pop(lua, 1);
    return differs;
}

void push_contents(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    if (lua_getmetatable(lua, table) != 0) {
        const bool sealed = lua_rawgetp(lua, -1, &contents_key) != LUA_TNIL;
        lua_remove(lua, -2);
        if (sealed) {
            return;
        }
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, table);
}

int sealed_getmetatable(lua_State* lua) {
    if (!lua_istable(lua, 1) || lua_getmetatable(lua, 1) == 0) {
        lua_pushnil(lua);
        return 1;
    }
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
        return 1;
    }
    if (is_sealed(lua, 1)) {
        lua_rawgetp(lua, -1, &metatable_key);
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &owners_key);
    lua_pushvalue(lua, -2);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 2);
    }
    return 1;
}

int sealed_setmetatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (is_sealed(lua, 1) || luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
        throw Error{"cannot change this table's metatable"};
    }
    push_contents(lua, 2);
    for (const char* name : {"__gc", "__mode"}) {
        lua_pushstring(lua, name);
        if (lua_istable(lua, -2) && lua_rawget(lua, -2) != LUA_TNIL) {
            throw Error{fmt::format(
                "a metatable cannot have {}, since the collector must not change a run", name)};
        }
        lua_pop(lua, 1);
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

int sealed_rawget(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    push_contents(lua, 1);
    lua_insert(lua, 2);
    lua_rawget(lua, 2);
    return 1;
}

int sealed_rawset(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    if (is_sealed(lua, 1)) {
        refuse_write(lua);
    }
    lua_rawset(lua, 1);
    return 1;
}

int sealed_rawlen(lua_State* lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1,
                     "table or string");
    push_contents(lua, 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
    return 1;
}

}  // namespace troupe::script
