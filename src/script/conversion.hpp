#pragma once

// Between Lua's values and Troupe's. The work is charged to the budget.

#include "stack.hpp"

#include <troupe/ext/fields.hpp>

namespace troupe::script {

/// The type tells a rotation or a colour from a vector. A list, a map or a struct becomes a new
/// table.
void push_value(lua_State* lua, const Value& value, const meta::FieldType& type);
/// Pushes a new table with a message's fields.
void push_fields(lua_State* lua, const meta::MessageDescription& type, const void* message);

/// The result is shaped for that type, and has yet to be checked. Throws `Error` for a value that
/// no field can hold.
Value value_at(lua_State* lua, int index, const meta::FieldType& type);

/// Checks a value from a script. A file is looked for beside the scene. With `is_own`, bounds are
/// not checked, as when C++ writes a member.
void check_for(lua_State* lua, const meta::Field& field, Value& value, bool is_own = false);
/// Writes the entries of the table at that index, which may be nil, into a message.
void write_fields_at(lua_State* lua, int index, const meta::MessageDescription& type,
                     void* message);
/// Converts an argument, and writes it into a default-constructed value of that type.
void write_argument(lua_State* lua, int index, const meta::Field& parameter, void* place);

template <class T>
T argument_at(lua_State* lua, int index, const char* name) {
    meta::Field parameter;
    parameter.name = name;
    parameter.type = &ext::field_type_of<T>();
    T value{};
    write_argument(lua, index, parameter, &value);
    return value;
}

/// Pushes a C++ value, and returns 1.
template <class T>
int give_value(lua_State* lua, const T& value) {
    push_value(lua, Value{value}, ext::field_type_of<T>());
    return 1;
}

}  // namespace troupe::script
