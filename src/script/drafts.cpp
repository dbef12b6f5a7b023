#include "drafts.hpp"

#include "budget.hpp"
#include "conversion.hpp"
#include "machine.hpp"
#include "sealing.hpp"

#include <troupe/ext/actors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::script {

namespace {

/// The behaviour may have been removed since.
bool still_exists(const FieldPlace& place) {
    return place.behaviour == nullptr || ext::get(place.actor, *place.behaviour) == place.object;
}

/// Unlike `==`, it finds a NaN equal to itself, and tells 1 from 1.0.
bool is_unchanged(const Value& a, const Value& b) {
    if (a.data().index() != b.data().index()) {
        return false;
    }
    if (const auto* items = std::get_if<Value::List>(&a.data())) {
        return std::ranges::equal(*items, std::get<Value::List>(b.data()), is_unchanged);
    }
    if (const auto* entries = std::get_if<Value::Map>(&a.data())) {
        return std::ranges::equal(*entries, std::get<Value::Map>(b.data()),
                                  [](const auto& x, const auto& y) {
                                      return x.first == y.first && is_unchanged(x.second, y.second);
                                  });
    }
    const auto* real = std::get_if<double>(&a.data());
    return a == b ||
           (real != nullptr && std::isnan(*real) && std::isnan(std::get<double>(b.data())));
}

}  // namespace

void write_checked(lua_State* lua, const FieldPlace& place, Value value) {
    try {
        check_for(lua, *place.field, value, place.type->dynamic);
        const auto write = [&] {
            ext::write_field(*place.field, place.object, value, Machine::of(lua).actor());
        };
        place.field->type->kind == meta::Kind::asset ? Budget::of(lua).excuse(write) : write();
    } catch (const Error& error) {
        throw Error{
            fmt::format("cannot set {}.{}: {}", place.type->name, place.field->name, error.what())};
    }
}

void Drafts::push(lua_State* lua, const FieldPlace& place, const char* refusal) {
    if (const auto known = indices_.find(key_of(place)); known != indices_.end()) {
        Draft& draft = all_[known->second];
        if (draft.refusal == refusal) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, draft.table);
            return;
        }
        store_one(lua, known->second);
        forget(lua, all_[known->second]);
    }
    Value value = ext::read_field(*place.field, place.object);
    push_value(lua, value, *place.field->type);
    if (lua_istable(lua, -1)) {
        add(lua, place, refusal, std::move(value));
    }
}

void Drafts::add(lua_State* lua, const FieldPlace& place, const char* refusal, Value stored) {
    Value drafted = value_at(lua, -1, *place.field->type);
    lua_pushvalue(lua, -1);
    all_.push_back(
        {place, refusal, luaL_ref(lua, LUA_REGISTRYINDEX), std::move(stored), std::move(drafted)});
    indices_[key_of(place)] = all_.size() - 1;
}

void Drafts::replace(lua_State* lua, const FieldPlace& place, int index) {
    if (const auto known = indices_.find(key_of(place)); known != indices_.end()) {
        forget(lua, all_[known->second]);
    }
    if (lua_istable(lua, index) && !is_sealed(lua, index)) {
        lua_pushvalue(lua, index);
        add(lua, place, nullptr, ext::read_field(*place.field, place.object));
        lua_pop(lua, 1);
    }
}

std::vector<std::size_t> Drafts::drafts_of(Actor actor, const void* message) const {
    std::vector<std::size_t> found;
    for (auto each = indices_.lower_bound({actor.id(), message, nullptr}); each != indices_.end();
         ++each) {
        if (const auto [id, object, field] = each->first;
            id != actor.id() || (id == 0 && object != message)) {
            break;
        }
        found.push_back(each->second);
    }
    std::ranges::sort(found);
    return found;
}

// A setter may run a script that adds drafts, so no reference to one is kept.
void Drafts::store_one(lua_State* lua, std::size_t index) {
    const FieldPlace place = all_[index].place;
    if (all_[index].table == LUA_NOREF || !still_exists(place)) {
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, all_[index].table);
    Value value;
    try {
        value = value_at(lua, -1, *place.field->type);
    } catch (const Error& error) {
        throw Error{
            fmt::format("cannot set {}.{}: {}", place.type->name, place.field->name, error.what())};
    }
    lua_pop(lua, 1);
    if (is_unchanged(value, all_[index].drafted)) {
        return;
    }
    if (all_[index].refusal != nullptr) {
        throw Error{fmt::format("cannot change {}.{}: {}", place.type->name, place.field->name,
                                all_[index].refusal)};
    }
    write_checked(lua, place, value);
    all_[index].drafted = std::move(value);
    all_[index].stored = ext::read_field(*place.field, place.object);
}

void Drafts::store(lua_State* lua, Actor actor, const void* message) {
    for (const std::size_t index : drafts_of(actor, message)) {
        store_one(lua, index);
    }
}

void Drafts::refresh(lua_State* lua, Actor actor, const void* message) {
    for (const std::size_t index : drafts_of(actor, message)) {
        Draft& draft = all_[index];
        if (!still_exists(draft.place) ||
            !is_unchanged(ext::read_field(*draft.place.field, draft.place.object), draft.stored)) {
            forget(lua, draft);
        }
    }
}

void Drafts::store_from(lua_State* lua, std::size_t mark) {
    for (std::size_t index = mark; index < all_.size(); ++index) {
        store_one(lua, index);
    }
}

void Drafts::forget(lua_State* lua, Draft& draft) {
    if (draft.table != LUA_NOREF) {
        luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(draft.table, LUA_NOREF));
        indices_.erase(key_of(draft.place));
    }
}

void Drafts::forget_from(lua_State* lua, std::size_t mark) {
    for (; all_.size() > mark; all_.pop_back()) {
        forget(lua, all_.back());
    }
}

}  // namespace troupe::script
