#include "sandbox.hpp"

#include "embedded_lua.h"
#include "machine.hpp"
#include "ordered_keys.hpp"
#include "patterns.hpp"
#include "sealing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {

namespace {

constexpr std::array libraries{"math", "string", "table", "troupe", "utf8"};

/// A replaced function keeps Lua's own as its upvalue.
int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Lua's string functions take a number too.
std::string_view string_argument(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return text_at(lua, index);
}

std::size_t start_argument(lua_State* lua, int index, std::size_t size) {
    const lua_Integer start = luaL_optinteger(lua, index, 1);
    const auto whole = static_cast<lua_Integer>(size);
    return start > 0 ? start - 1 : start == 0 || start < -whole ? 0 : whole + start;
}

template <Matches Wanted>
int checked_match(lua_State* lua) {
    const std::string_view subject = string_argument(lua, 1);
    charge_for_search(Budget::of(lua), subject, start_argument(lua, 3, subject.size()),
                      string_argument(lua, 2), Wanted, Wanted == Matches::first);
    return call_original(lua);
}

int checked_find(lua_State* lua) {
    const std::string_view subject = string_argument(lua, 1);
    const std::string_view wanted = string_argument(lua, 2);
    if (lua_toboolean(lua, 4) == 0 &&
        wanted.find_first_of("^$*+?.([%-") != std::string_view::npos) {
        return checked_match<Matches::first>(lua);
    }
    // Lua compares the text at each place that has its first letter.
    constexpr std::size_t bytes_per_instruction = 64;
    std::size_t at = start_argument(lua, 3, subject.size());
    for (Budget& budget = Budget::of(lua); !wanted.empty() && at < subject.size(); ++at) {
        const std::size_t next = std::min(subject.find(wanted[0], at), subject.size());
        budget.charge(1 + ((next - at + wanted.size()) / bytes_per_instruction));
        at = next;
        if (subject.substr(at).starts_with(wanted)) {
            break;
        }
    }
    return call_original(lua);
}

int checked_gsub(lua_State* lua) {
    Budget& budget = Budget::of(lua);
    const std::size_t matches = charge_for_search(budget, string_argument(lua, 1), 0,
                                                  string_argument(lua, 2), Matches::all, true);
    budget.charge(matches * (1 + (lua_type(lua, 3) == LUA_TSTRING ? lua_rawlen(lua, 3) / 2 : 0)));
    return call_original(lua);
}

int checked_rep(lua_State* lua) {
    const std::size_t each = string_argument(lua, 1).size() +
                             (lua_isnoneornil(lua, 3) ? 0 : string_argument(lua, 3).size());
    const lua_Integer count = std::max<lua_Integer>(luaL_checkinteger(lua, 2), 0);
    if (each > 0 && static_cast<std::size_t>(count) > Budget::longest_string / each) {
        throw Error{fmt::format("the string would be past the memory limit of {} bytes",
                                Budget::longest_string)};
    }
    Budget::of(lua).charge(count / 4);
    return call_original(lua);
}

int checked_format(lua_State* lua) {
    const std::string_view format = string_argument(lua, 1);
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size());
        if (format.substr(at).starts_with('p')) {
            throw Error{"%p is not allowed, since an address differs between runs"};
        }
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (lua_type(lua, index) >= LUA_TTABLE) {
            push_shown(lua, index);
            lua_replace(lua, index);
        }
    }
    return call_original(lua);
}

int shown_text(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_shown(lua, 1);
    return 1;
}

/// Each lane runs a script's file again, so what the file itself prints is dropped.
int print_to_log(lua_State* lua) {
    std::string text;
    for (int index = 1, count = lua_gettop(lua); index <= count; ++index, lua_pop(lua, 1)) {
        text.append(index > 1 ? "\t" : "").append(push_shown(lua, index));
        Budget::of(lua).charge(lua_rawlen(lua, -1));
    }
    if (Machine& machine = Machine::of(lua); machine.mode() != Mode::loading) {
        machine.log(Severity::info, text);
    }
    return 0;
}

int world_random(lua_State* lua) {
    Random& random = Machine::of(lua).world_to_change().random();
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, static_cast<double>(random() >> 11U) * 0x1p-53);
        return 1;
    }
    const int last = std::min(lua_gettop(lua), 2);
    const lua_Integer low = last == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, last);
    luaL_argcheck(lua, low <= high, last, "interval is empty");
    lua_pushinteger(lua, random.integer(low, high));
    return 1;
}

void remove_keys(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

void open_strings(lua_State* lua) {
    luaL_requiref(lua, "string", luaopen_string, 1);
    remove_keys(lua, {"dump"});
    for (const auto& [name, function] : Functions{{"find", guarded<checked_find>},
                                                  {"match", guarded<checked_match<Matches::first>>},
                                                  {"gmatch", guarded<checked_match<Matches::all>>},
                                                  {"gsub", guarded<checked_gsub>},
                                                  {"rep", guarded<checked_rep>},
                                                  {"format", guarded<checked_format>}}) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, function, 1);
        lua_setfield(lua, -2, name);
    }
}

}  // namespace

void open_sandbox(lua_State* lua) {
    const int top = lua_gettop(lua);
    luaL_requiref(lua, "_G", luaopen_base, 0);
    remove_keys(lua, {"_G", "collectgarbage", "dofile", "load", "loadfile", "warn"});
    add_functions(lua, {{"getmetatable", sealed_getmetatable},
                        {"setmetatable", guarded<sealed_setmetatable>},
                        {"rawget", sealed_rawget},
                        {"rawset", guarded<sealed_rawset>},
                        {"rawlen", sealed_rawlen},
                        {"next", guarded<ordered_next>},
                        {"pairs", guarded<ordered_pairs>},
                        {"tostring", shown_text},
                        {"print", guarded<print_to_log>}});
    luaL_requiref(lua, "math", luaopen_math, 1);
    remove_keys(lua, {"randomseed"});
    add_functions(lua, {{"random", guarded<world_random>}});
    open_strings(lua);
    luaL_requiref(lua, "table", luaopen_table, 1);
    luaL_requiref(lua, "utf8", luaopen_utf8, 1);
    load_chunk(lua, embedded::tables, "troupe");
    lua_call(lua, 0, 0);
    lua_settop(lua, top);
}

void seal_sandbox(lua_State* lua) {
    lua_pushglobaltable(lua);
    lua_pushvalue(lua, -1);
    seal_all(lua);
    for (const char* name : libraries) {
        lua_getfield(lua, -1, name);
        refuse_missing_keys(lua, -1, name);
        lua_pop(lua, 1);
    }
    refuse_missing_keys(lua, -1, "");
    lua_pop(lua, 1);
}

}  // namespace troupe::script
