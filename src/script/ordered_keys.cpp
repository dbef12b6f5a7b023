#include "ordered_keys.hpp"

#include "budget.hpp"
#include "handles.hpp"
#include "sealing.hpp"

#include <algorithm>
#include <bit>

namespace troupe::script {

namespace {

/// A key that is in a table, which keeps its text alive.
struct Key {
    int type;
    /// Holds every integer and every float exactly.
    long double number = 0;
    std::string_view text{};
    /// Where the key is in a list of all the keys.
    lua_Integer place = 0;

    bool operator<(const Key& other) const {
        return std::tie(type, number, text) < std::tie(other.type, other.number, other.text);
    }
};

Key key_at(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        return {.type = type, .text = text_at(lua, index)};
    }
    if (type == LUA_TNUMBER && lua_isinteger(lua, index) != 0) {
        return {type, static_cast<long double>(lua_tointeger(lua, index))};
    }
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        return {type, type == LUA_TNUMBER ? lua_tonumber(lua, index) : lua_toboolean(lua, index)};
    }
    if (const auto* held = held_at<HeldActor>(lua, index)) {
        return {type, static_cast<long double>(held->actor.id())};
    }
    throw Error{
        "pairs and next need keys that have an order: booleans, numbers, strings or actors"};
}

/// Charges before anything can fail, since the order of the keys differs between runs.
std::size_t charge_for_keys(lua_State* lua, int table, bool sorts) {
    constexpr std::size_t bytes_per_instruction = 64;
    std::size_t count = 0;
    std::size_t cost = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++count) {
        cost += 2 + (lua_type(lua, -2) == LUA_TSTRING ? lua_rawlen(lua, -2) / bytes_per_instruction
                                                      : 0);
    }
    Budget::of(lua).charge(cost * (sorts ? 1 + (std::bit_width(count) / 2) : 1));
    return count;
}

/// The upvalues are the contents, the sorted keys, and how many of them have been passed.
int next_listed(lua_State* lua) {
    for (lua_Integer passed = lua_tointeger(lua, lua_upvalueindex(3));
         lua_rawgeti(lua, lua_upvalueindex(2), ++passed) != LUA_TNIL; lua_pop(lua, 2)) {
        lua_pushinteger(lua, passed);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
    }
    return 1;
}

}  // namespace

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    push_contents(lua, 1);
    lua_pushnil(lua);
    constexpr int contents = 3;
    constexpr int best_key = 4;
    charge_for_keys(lua, contents, false);
    const Key after = lua_isnil(lua, 2) ? Key{LUA_TNIL} : key_at(lua, 2);
    Key best{LUA_NUMTYPES};
    for (lua_pushnil(lua); lua_next(lua, contents) != 0; lua_pop(lua, 1)) {
        if (const Key key = key_at(lua, -2); after < key && key < best) {
            best = key;
            lua_copy(lua, -2, best_key);
        }
    }
    lua_pushvalue(lua, best_key);
    lua_rawget(lua, contents);
    return 2;
}

int ordered_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    push_contents(lua, 1);
    constexpr int contents = 2;
    constexpr int unsorted = 3;
    const int count = static_cast<int>(charge_for_keys(lua, contents, true));
    lua_createtable(lua, count, 0);
    std::vector<Key> keys;
    for (lua_pushnil(lua); lua_next(lua, contents) != 0;) {
        lua_pop(lua, 1);
        keys.push_back(key_at(lua, -1));
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, unsorted, keys.back().place = std::ssize(keys));
    }
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, count, 0);
    for (int place = 0; place < count; ++place) {
        lua_rawgeti(lua, unsorted, keys[place].place);
        lua_rawseti(lua, -2, place + 1);
    }
    lua_remove(lua, unsorted);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_listed, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

}  // namespace troupe::script
