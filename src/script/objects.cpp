#include "objects.hpp"

#include "behaviour_calls.hpp"
#include "calls.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "machine.hpp"
#include "ordered_keys.hpp"
#include "vectors.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace troupe::script {

namespace {

using meta::Kind;

/// Pushes the table for the view's members.
void begin_view(lua_State* lua, TypeView& view, const meta::Description& type) {
    view.type = &type;
    lua_newtable(lua);
    for (const meta::Field& field : type.fields) {
        if (view.behaviour == nullptr || !has_function(*view.behaviour, field.name)) {
            push_text(lua, field.name);
            view.fields.emplace_back(lua_topointer(lua, -1), &field);
            lua_rawseti(lua, -2, std::ssize(view.fields));
        }
    }
}

/// The field that the key at index 2 names, or null.
const meta::Field* field_at_key(lua_State* lua, const TypeView& view) {
    const void* key = lua_topointer(lua, 2);
    for (const auto& [name, field] : view.fields) {
        if (name == key) {
            return field;
        }
    }
    return nullptr;
}

[[noreturn]] void refuse_member(lua_State* lua, const TypeView& view, std::string_view key) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, view.members);
    std::vector<std::string> names = names_in(lua, -1);
    std::erase_if(names, [](const std::string& name) {
        return name == "handles" || name == "wraps" || name == "listens";
    });
    for (const meta::Field& field : view.type->fields) {
        names.push_back(field.name);
    }
    if (view.behaviour != nullptr) {
        names.insert(names.end(), {"actor", "world", "enabled"});
    }
    const std::string hint = hint_for(key, names);
    const bool could_declare =
        view.behaviour != nullptr && view.type->dynamic && !hint.starts_with("; did");
    throw Error{
        fmt::format(R"({} has no field "{}"{})", view.type->name, key,
                    could_declare ? R"(; declare a field under "state" or "properties")" : hint)};
}

FieldPlace place_of(const Object& object, const meta::Field& field) {
    return {object.actor, object.view->behaviour, target_of(object), object.view->type, &field};
}

bool is_shared(Machine& machine, const TypeView& view) {
    return view.behaviour != nullptr && view.behaviour->subsystem &&
           machine.call().type != view.behaviour;
}

/// Why the running script cannot write the field directly, or null if it can.
const char* write_refusal(Machine& machine, const TypeView& view, const meta::Field& field) {
    return machine.mode() != Mode::changing     ? "an expression cannot change anything"
           : field.state && !view.type->dynamic ? "it is state, which only its behaviour writes"
           : is_shared(machine, view)
               ? "all lanes share a subsystem, so send it a message, or call one of its functions"
               : nullptr;
}

void copy_out(const meta::Field& field, void* object, void* value, std::size_t size) {
    if (field.address != nullptr) {
        std::memcpy(value, field.address(field, object), size);
    } else {
        field.get(field, object, value);
    }
}

void copy_in(const meta::Field& field, void* object, void* value, std::size_t size) {
    if (field.address != nullptr) {
        std::memcpy(field.address(field, object), value, size);
    } else {
        field.set(field, object, value);
    }
}

bool is_double(const meta::FieldType& type) {
    return type.kind == Kind::real && type.size == sizeof(double);
}

bool is_float_vector(const meta::FieldType& type) {
    return type.kind == Kind::vector && type.element->kind == Kind::real &&
           type.element->size == sizeof(float);
}

bool may_be_table(const meta::FieldType& type) {
    return type.kind >= Kind::structure || (type.kind == Kind::vector && !is_float_vector(type));
}

// Numbers and vectors are most of what scripts read and write, so they bypass `Value`.

int push_field(lua_State* lua, const Object& object, const meta::Field& field) {
    const meta::FieldType& type = *field.type;
    if (is_double(type)) {
        double number = 0;
        copy_out(field, target_of(object), &number, sizeof number);
        lua_pushnumber(lua, number);
    } else if (is_float_vector(type)) {
        Vector vector{.form = static_cast<Vector::Form>(type.count)};
        copy_out(field, target_of(object), &vector.parts, type.size);
        push_new(lua, vector);
    } else if (may_be_table(type)) {
        Machine& machine = Machine::of(lua);
        machine.drafts.push(lua, place_of(object, field),
                            write_refusal(machine, *object.view, field));
    } else {
        push_value(lua, ext::read_field(field, target_of(object)), type);
    }
    return 1;
}

bool write_directly(lua_State* lua, const Object& object, const meta::Field& field) {
    const meta::FieldType& type = *field.type;
    const bool is_own = object.view->type->dynamic;
    if (is_own && is_double(type) && lua_type(lua, 3) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, 3);
        copy_in(field, target_of(object), &number, sizeof number);
        return true;
    }
    const auto* vector = is_float_vector(type) && (is_own || (!field.min && !field.max))
                             ? held_at<Vector>(lua, 3)
                             : nullptr;
    if (vector == nullptr || vector->form != static_cast<Vector::Form>(type.count)) {
        return false;
    }
    glm::vec4 parts = vector->parts;
    const bool is_finite = std::isfinite(parts.x + parts.y + parts.z + parts.w);
    if (is_finite) {
        copy_in(field, target_of(object), &parts, type.size);
    }
    return is_finite;
}

/// The keys that are not fields.
int push_member(lua_State* lua, const Object& object) {
    const TypeView& view = *object.view;
    const std::string_view key = text_at(lua, 2);
    if (view.behaviour != nullptr && (key == "actor" || key == "world")) {
        key == "actor" ? push_actor(lua, object.actor) : push_world(lua);
        return 1;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, view.members);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        return 1;
    }
    if (const meta::Field* field = ext::find_field(*view.type, key)) {
        return push_field(lua, object, *field);
    }
    if (view.behaviour != nullptr && key == "enabled") {
        return give_value(lua, static_cast<Behaviour*>(target_of(object))->enabled);
    }
    if (view.behaviour == nullptr || view.behaviour->entries.empty()) {
        refuse_member(lua, view, key);
    }
    Machine::of(lua).drafts.store(lua, object.actor);
    return give_value(
        lua, object.actor.value(fmt::format(
                 "{}.{}", ext::name_in_files(Machine::of(lua).world(), *view.behaviour), key)));
}

int index_object(lua_State* lua) {
    const Object& object = *static_cast<Object*>(lua_touserdata(lua, 1));
    const meta::Field* field = field_at_key(lua, *object.view);
    return field != nullptr ? push_field(lua, object, *field) : push_member(lua, object);
}

int assign_to_object(lua_State* lua) {
    const Object& object = *static_cast<Object*>(lua_touserdata(lua, 1));
    const TypeView& view = *object.view;
    Machine& machine = Machine::of(lua);
    const meta::Field* field = field_at_key(lua, view);
    field = field != nullptr ? field : ext::find_field(*view.type, text_at(lua, 2));
    if (field == nullptr && (view.behaviour == nullptr ||
                             (text_at(lua, 2) != "enabled" && view.behaviour->entries.empty()))) {
        refuse_member(lua, view, text_at(lua, 2));
    }
    // `Actor::set` knows "enabled" and entries, and stops the other lanes for a subsystem.
    if (field == nullptr || (!field->state && is_shared(machine, view))) {
        set_property(lua, object.actor,
                     fmt::format("{}.{}", ext::name_in_files(machine.world(), *view.behaviour),
                                 text_at(lua, 2)),
                     3);
    } else if (const char* refusal = write_refusal(machine, view, *field)) {
        throw Error{fmt::format("cannot set {}.{}: {}", view.type->name, field->name, refusal)};
    } else if (!write_directly(lua, object, *field)) {
        const FieldPlace place = place_of(object, *field);
        write_checked(lua, place, value_at(lua, 3, *field->type));
        if (may_be_table(*field->type)) {
            machine.drafts.replace(lua, place, 3);
        }
    }
    return 0;
}

int list_fields(lua_State* lua) {
    const Object& object = object_at(lua, 1);
    lua_settop(lua, 1);
    lua_newtable(lua);
    for (const meta::Field& field : object.view->type->fields) {
        push_field(lua, object, field);
        lua_setfield(lua, 2, field.name.c_str());
    }
    lua_remove(lua, 1);
    return ordered_pairs(lua);
}

int same_object(lua_State* lua) {
    const auto* left = held_at<Object>(lua, 1);
    const auto* right = held_at<Object>(lua, 2);
    return give_value(lua,
                      left != nullptr && right != nullptr && left->view == right->view &&
                          (left->view->behaviour != nullptr ? left->actor == right->actor
                                                            : left->pointer == right->pointer));
}

int show_object(lua_State* lua) {
    push_text(lua, object_at(lua, 1).view->type->name);
    return 1;
}

const meta::MessageDescription& message_type_of(const Object& object) {
    return static_cast<const meta::MessageDescription&>(*object.view->type);
}

/// The upvalue is the wrapped message. The argument may be another message, or a table of changes.
int pass_on(lua_State* lua) {
    const Object& wrapped = object_at(lua, lua_upvalueindex(1));
    const meta::MessageDescription& type = message_type_of(wrapped);
    void* message = target_of(wrapped);
    Machine& machine = Machine::of(lua);
    machine.world_to_change();
    Budget::of(lua).charge(call_cost);
    machine.drafts.store(lua, {}, message);
    if (const auto* other = held_at<Object>(lua, 1); other == nullptr) {
        write_fields_at(lua, 1, type, message);
    } else if (other->view != wrapped.view) {
        throw Error{fmt::format("next takes a {}, not a {}", type.name, other->view->type->name)};
    } else if (other->pointer != message) {
        machine.drafts.store(lua, {}, target_of(*other));
        for (const meta::Field& field : type.fields) {
            ext::write_field(field, message, ext::read_field(field, other->pointer), {});
        }
    }
    machine.drafts.store(lua, machine.actor());
    const bool handled = (*wrapped.next)();
    machine.drafts.refresh(lua, machine.actor());
    machine.drafts.refresh(lua, {}, message);
    return give_value(lua, handled);
}

}  // namespace

const TypeView& TypeViews::of(lua_State* lua, const meta::BehaviourDescription& type) {
    TypeView& view = views_[&type];
    if (view.members == LUA_NOREF) {
        const Budget::Free free{Budget::of(lua)};
        view = {.behaviour = &type, .fields = {}};
        begin_view(lua, view, type);
        add_behaviour_functions(lua, type);
        view.members = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    return view;
}

const TypeView& TypeViews::of(lua_State* lua, const meta::MessageDescription& type) {
    TypeView& view = views_[&type];
    if (view.members == LUA_NOREF) {
        const Budget::Free free{Budget::of(lua)};
        view = {};
        begin_view(lua, view, type);
        view.members = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    return view;
}

Object& TypeViews::push_self(lua_State* lua, const TypeView& view, Behaviour& behaviour) {
    const Object self{.view = &view, .pointer = &behaviour, .actor = behaviour.actor()};
    if (!Machine::of(lua).is_outermost()) {
        return push_new(lua, self);
    }
    if (shared_self_ == LUA_NOREF) {
        const Budget::Free free{Budget::of(lua)};
        push_new(lua, self);
        shared_self_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, shared_self_);
    return *static_cast<Object*>(lua_touserdata(lua, -1)) = self;
}

void open_objects(lua_State* lua) {
    define_tag(lua, Tag::object, "a behaviour or message",
               {{"__index", guarded<index_object>},
                {"__newindex", guarded<assign_to_object>},
                {"__pairs", guarded<list_fields>},
                {"__eq", guarded<same_object>},
                {"__tostring", guarded<show_object>}});
}

Object& object_at(lua_State* lua, int index) {
    auto* object = held_at<Object>(lua, index);
    if (object == nullptr) {
        throw Error{fmt::format("this takes a behaviour, not {}; call it with a colon",
                                kind_at(lua, index))};
    }
    return *object;
}

void* target_of(const Object& object) {
    if (object.pointer != nullptr) [[likely]] {
        return object.pointer;
    }
    const meta::BehaviourDescription* type = object.view->behaviour;
    Behaviour* found = type != nullptr ? ext::get(object.actor, *type) : nullptr;
    if (found == nullptr || &ext::type_of(*found) != type) {
        throw Error{fmt::format("this {} is gone", object.view->type->name)};
    }
    return found;
}

void push_behaviour(lua_State* lua, Behaviour* behaviour) {
    if (behaviour == nullptr) {
        lua_pushnil(lua);
        return;
    }
    const TypeView& view = Machine::of(lua).views.of(lua, ext::type_of(*behaviour));
    // A subsystem lasts as long as its world, and any lane may read it.
    push_new(lua, Object{.view = &view,
                         .pointer = view.behaviour->subsystem ? behaviour : nullptr,
                         .actor = behaviour->actor()});
}

Object& push_message(lua_State* lua, const meta::MessageDescription& type, void* message) {
    return push_new(lua, Object{.view = &Machine::of(lua).views.of(lua, type), .pointer = message});
}

void push_next(lua_State* lua) {
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, guarded<pass_on>, 1);
}

std::optional<AnyMessage> copy_of_message(lua_State* lua, int index) {
    const auto* object = held_at<Object>(lua, index);
    if (object == nullptr || object->view->behaviour != nullptr) {
        return std::nullopt;
    }
    Machine::of(lua).drafts.store(lua, {}, target_of(*object));
    return AnyMessage{message_type_of(*object), object->pointer};
}

}  // namespace troupe::script
