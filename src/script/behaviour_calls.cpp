#include "behaviour_calls.hpp"

#include "calls.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "machine.hpp"
#include "sealing.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/field_storage.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

#include <list>

namespace troupe::script {

namespace {

Behaviour& self_at(lua_State* lua) {
    const Object& object = object_at(lua, 1);
    if (object.view->behaviour == nullptr) {
        throw Error{"this takes a behaviour, not a message"};
    }
    Budget::of(lua).charge(call_cost / 4);
    return *static_cast<Behaviour*>(target_of(object));
}

template <auto Query>
int ask_behaviour(lua_State* lua) {
    return give_value(lua, (self_at(lua).*Query)());
}

int listen_to(lua_State* lua) {
    Behaviour& self = self_at(lua);
    Budget::of(lua).charge(call_cost);
    const meta::MessageDescription& message =
        ext::message_named(Machine::of(lua).world_to_change(), text_at(lua, 3));
    return give_value(lua, ext::listen(self, actor_at(lua, 2), message));
}

std::string signature_of(const meta::Function& function) {
    std::string text = function.name + '(';
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        text += (index > 0 ? ", " : "") + function.parameters[index].name +
                (index < function.required ? "" : "?");
    }
    return text + ')';
}

/// The upvalues are the function and its type.
int call_exposed(lua_State* lua) {
    const auto& function =
        *static_cast<const meta::Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const auto& type =
        *static_cast<const meta::BehaviourDescription*>(lua_touserdata(lua, lua_upvalueindex(2)));
    Behaviour& self = self_at(lua);
    const auto given = static_cast<std::size_t>(lua_gettop(lua) - 1);
    if (&ext::type_of(self) != &type || given < function.required ||
        given > function.parameters.size()) {
        throw Error{fmt::format("call this as {}:{}", type.name, signature_of(function))};
    }
    if (function.changes) {
        Machine::of(lua).world_to_change();
    }
    Budget::of(lua).charge(call_cost);
    std::list<ext::FieldStorage> storage;
    std::vector<void*> arguments;
    for (const meta::Field& parameter : function.parameters) {
        arguments.push_back(storage.emplace_back(*parameter.type).data());
        if (const int index = static_cast<int>(arguments.size()) + 1;
            arguments.size() <= function.required || !lua_isnoneornil(lua, index)) {
            write_argument(lua, index, parameter, arguments.back());
        }
    }
    void* result =
        function.result != nullptr ? storage.emplace_back(*function.result).data() : nullptr;
    const Actor owner = self.actor();
    Machine::of(lua).drafts.store(lua, owner);
    function.invoke(self, arguments.data(), result);
    Machine::of(lua).drafts.refresh(lua, owner);
    if (result != nullptr) {
        push_value(lua, Value{*function.result, result}, *function.result);
    }
    return result != nullptr ? 1 : 0;
}

/// All lanes share a subsystem, so one of its functions runs while no other lane does. The upvalues
/// are the function and its type.
int call_shared(lua_State* lua) {
    Machine& machine = Machine::of(lua);
    const auto* type =
        static_cast<const meta::BehaviourDescription*>(lua_touserdata(lua, lua_upvalueindex(2)));
    const int count = lua_gettop(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    if (machine.call().type == type) {
        lua_call(lua, count, LUA_MULTRET);
        return lua_gettop(lua);
    }
    const Actor subsystem = ext::subsystem(machine.world(), *type).actor();
    if (ext::lanes_are_running(machine.world())) {
        // The other lanes stay stopped for the rest of this lane's round.
        Budget::of(lua).excuse([&] { ext::exclusively(machine.world(), [] {}); });
    }
    machine.drafts.refresh(lua, subsystem);
    const meta::BehaviourDescription* outer = std::exchange(machine.call().type, type);
    const int status = lua_pcall(lua, count, LUA_MULTRET, 0);
    machine.call().type = outer;
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    machine.drafts.store(lua, subsystem);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

void add_scripted_functions(lua_State* lua, const meta::BehaviourDescription& type,
                            const ScriptedType& scripted) {
    const int members = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::of(lua).programs.declaration_of(scripted).table);
    push_contents(lua, -1);
    for (const std::string& name : names_in(lua, -1)) {
        push_text(lua, name);
        push_text(lua, name);
        if (lua_rawget(lua, -3) == LUA_TFUNCTION && type.subsystem) {
            lua_pushlightuserdata(lua, const_cast<meta::BehaviourDescription*>(&type));
            lua_pushcclosure(lua, guarded<call_shared>, 2);
        }
        lua_rawset(lua, members);
    }
    lua_settop(lua, members);
}

}  // namespace

bool has_function(const meta::BehaviourDescription& type, std::string_view name) {
    return std::ranges::count(type.functions, name, &meta::Function::name) > 0;
}

void add_behaviour_functions(lua_State* lua, const meta::BehaviourDescription& type) {
    add_functions(lua, {{"listen", guarded<listen_to>},
                        {"sender", guarded<ask_behaviour<&Behaviour::sender>>},
                        {"restored", guarded<ask_behaviour<&Behaviour::restored>>},
                        {"dormant", guarded<ask_behaviour<&Behaviour::dormant>>}});
    for (const meta::Function& function : type.functions) {
        lua_pushlightuserdata(lua, const_cast<meta::Function*>(&function));
        lua_pushlightuserdata(lua, const_cast<meta::BehaviourDescription*>(&type));
        lua_pushcclosure(lua, guarded<call_exposed>, 2);
        lua_setfield(lua, -2, function.name.c_str());
    }
    if (const ScriptedType* scripted = scripted_type_of(type)) {
        add_scripted_functions(lua, type, *scripted);
    }
}

}  // namespace troupe::script
