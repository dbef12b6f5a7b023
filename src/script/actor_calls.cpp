#include "calls.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "machine.hpp"
#include "sealing.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

namespace troupe::script {

namespace {

Actor actor_to_read(lua_State* lua) {
    Budget::of(lua).charge(call_cost / 4);
    return actor_at(lua, 1);
}

Actor actor_to_change(lua_State* lua) {
    Machine::of(lua).world_to_change();
    Budget::of(lua).charge(call_cost);
    return actor_at(lua, 1);
}

template <auto Query>
int ask(lua_State* lua) {
    return give_value(lua, (actor_to_read(lua).*Query)());
}

template <auto Query>
int ask_about_text(lua_State* lua) {
    return give_value(lua, (actor_to_read(lua).*Query)(text_at(lua, 2)));
}

template <void (Actor::*Change)(std::string_view) const>
int change_by_text(lua_State* lua) {
    Budget::of(lua).charge_bytes(text_at(lua, 2).size());
    (actor_to_change(lua).*Change)(text_at(lua, 2));
    return 0;
}

const meta::BehaviourDescription& behaviour_at(lua_State* lua, int index) {
    return ext::behaviour_named(Machine::of(lua).world(), text_at(lua, index));
}

int set_parent(lua_State* lua) {
    actor_to_change(lua).set_parent(argument_at<Actor>(lua, 2, "parent"),
                                    lua_toboolean(lua, 3) != 0);
    return 0;
}

int get_behaviour(lua_State* lua) {
    const Actor actor = actor_to_read(lua);
    push_behaviour(lua, ext::get(actor, behaviour_at(lua, 2)));
    return 1;
}

int has_behaviour(lua_State* lua) {
    const Actor actor = actor_to_read(lua);
    return give_value(lua, ext::has(actor, behaviour_at(lua, 2)));
}

int add_behaviour(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    push_behaviour(lua, &ext::add(actor, behaviour_at(lua, 2)));
    return 1;
}

int remove_behaviour(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    ext::remove(actor, behaviour_at(lua, 2));
    return 0;
}

int give_property(lua_State* lua, Actor actor, std::string_view property) {
    Machine& machine = Machine::of(lua);
    const meta::FieldType& type = ext::type_of_property(machine.world(), actor.name(), property);
    machine.drafts.store(lua, actor);
    push_value(lua, actor.value(property), type);
    return 1;
}

int read_property(lua_State* lua) {
    const Actor actor = actor_to_read(lua);
    return give_property(lua, actor, text_at(lua, 2));
}

int peek_field(lua_State* lua) {
    const Actor actor = actor_to_read(lua);
    return ext::has(actor, behaviour_at(lua, 2))
               ? give_property(lua, actor, fmt::format("{}.{}", text_at(lua, 2), text_at(lua, 3)))
               : 0;
}

int write_property(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    set_property(lua, actor, text_at(lua, 2), 3);
    return 0;
}

int destroy_actor(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    // Its wires may still read its fields.
    Machine::of(lua).drafts.store(lua, actor);
    actor.destroy();
    return 0;
}

int send_message(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    int next = 2;
    AnyMessage message = message_at(lua, next);
    actor.send(std::move(message),
               lua_isnoneornil(lua, next) ? Route::self : argument_at<Route>(lua, next, "route"));
    return 0;
}

int send_later(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    const double seconds = luaL_checknumber(lua, 2);
    int next = 3;
    push_ticket(lua, ext::send_after(actor, seconds, message_at(lua, next)));
    return 1;
}

/// Gives whether the message was handled, and a table with its answer, which is the table that was
/// given if that can be written.
int call_actor(lua_State* lua) {
    const Actor actor = actor_to_change(lua);
    Drafts& drafts = Machine::of(lua).drafts;
    int next = 2;
    AnyMessage message = message_at(lua, next);
    drafts.store(lua, actor);
    const bool handled = ext::call(actor, message);
    drafts.refresh(lua, actor);
    lua_settop(lua, 3);
    lua_pushboolean(lua, handled ? 1 : 0);
    push_fields(lua, *message.type(), message.data());
    if (lua_istable(lua, 3) && !is_sealed(lua, 3)) {
        for (const meta::Field& field : message.type()->fields) {
            push_text(lua, field.name);
            lua_getfield(lua, -2, field.name.c_str());
            lua_rawset(lua, 3);
        }
        lua_copy(lua, 3, -1);
    }
    return 2;
}

int show_actor(lua_State* lua) {
    const std::string path = actor_to_read(lua).path();
    push_text(lua, path.empty() ? "(a dead actor)" : path);
    return 1;
}

}  // namespace

void set_property(lua_State* lua, Actor actor, std::string_view property, int index) {
    Machine& machine = Machine::of(lua);
    const meta::FieldType& type =
        ext::type_of_property(machine.world_to_change(), actor.name(), property);
    const Value value = value_at(lua, index, type);
    machine.drafts.store(lua, actor);
    const auto write = [&] { actor.set(property, value); };
    type.kind == meta::Kind::asset || type.kind == meta::Kind::prefab
        ? Budget::of(lua).excuse(write)
        : write();
    machine.drafts.refresh(lua, actor);
}

AnyMessage message_at(lua_State* lua, int& index) {
    if (std::optional<AnyMessage> copy = copy_of_message(lua, index)) {
        ++index;
        ext::mark_authored(*copy);
        return std::move(*copy);
    }
    AnyMessage message{ext::message_named(Machine::of(lua).world(), text_at(lua, index++))};
    // The table may be left out before a route or a tag.
    if (lua_type(lua, index) != LUA_TSTRING) {
        write_fields_at(lua, index++, *message.type(), message.data());
    }
    ext::mark_authored(message);
    return message;
}

void open_actor_calls(lua_State* lua) {
    define_tag(lua, Tag::actor, "an actor", {{"__tostring", guarded<show_actor>}},
               {{"alive", guarded<ask<&Actor::alive>>},
                {"away", guarded<ask<&Actor::away>>},
                {"id", guarded<ask<&Actor::id>>},
                {"lane", guarded<ask<&Actor::lane>>},
                {"name", guarded<ask<&Actor::name>>},
                {"path", guarded<ask<&Actor::path>>},
                {"parent", guarded<ask<&Actor::parent>>},
                {"children", guarded<ask<&Actor::children>>},
                {"tags", guarded<ask<&Actor::tags>>},
                {"find", guarded<ask_about_text<&Actor::find>>},
                {"has_tag", guarded<ask_about_text<&Actor::has_tag>>},
                {"set_name", guarded<change_by_text<&Actor::set_name>>},
                {"add_tag", guarded<change_by_text<&Actor::add_tag>>},
                {"remove_tag", guarded<change_by_text<&Actor::remove_tag>>},
                {"set_parent", guarded<set_parent>},
                {"get", guarded<get_behaviour>},
                {"has", guarded<has_behaviour>},
                {"add", guarded<add_behaviour>},
                {"remove", guarded<remove_behaviour>},
                {"value", guarded<read_property>},
                {"peek", guarded<peek_field>},
                {"set", guarded<write_property>},
                {"destroy", guarded<destroy_actor>},
                {"send", guarded<send_message>},
                {"send_after", guarded<send_later>},
                {"call", guarded<call_actor>}});
}

}  // namespace troupe::script
