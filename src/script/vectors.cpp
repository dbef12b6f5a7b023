#include "vectors.hpp"

#include "conversion.hpp"

#include <troupe/ext/fields.hpp>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <functional>

namespace troupe::script {

namespace {

using Form = Vector::Form;

constexpr std::array form_names{"color", "quat", "vec2", "vec3", "vec4"};

const char* name_of(Form form) {
    return form_names.at(static_cast<std::size_t>(form));
}

std::string operand_at(lua_State* lua, int index) {
    const auto* vector = held_at<Vector>(lua, index);
    return vector != nullptr ? std::string{"a "} + name_of(vector->form) : kind_at(lua, index);
}

int give(lua_State* lua, Form form, glm::vec4 parts) {
    Vector made{.form = form, .parts = parts};
    for (int unused = made.size(); unused < 4; ++unused) {
        made.parts[unused] = 0;
    }
    push_new(lua, made);
    return 1;
}

int give(lua_State* lua, glm::vec3 vector) {
    return give(lua, Form::vec3, {vector, 0});
}

int give(lua_State* lua, glm::quat turn) {
    return give(lua, Form::quat, {turn.x, turn.y, turn.z, turn.w});
}

int give(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

const Vector& vector_at(lua_State* lua, int index) {
    const auto* vector = held_at<Vector>(lua, index);
    if (vector == nullptr) {
        throw Error{fmt::format("this takes a vector, not {}{}", kind_at(lua, index),
                                index == 1 ? "; call it with a colon" : "")};
    }
    return *vector;
}

glm::vec4 parts_at(lua_State* lua, int index, Form form) {
    const auto* vector = held_at<Vector>(lua, index);
    if (vector == nullptr || vector->form != form) {
        throw Error{fmt::format("this takes a {}, not {}", name_of(form), operand_at(lua, index))};
    }
    return vector->parts;
}

glm::quat turn_at(lua_State* lua, int index) {
    const glm::vec4 parts = parts_at(lua, index, Form::quat);
    return {parts.w, parts.x, parts.y, parts.z};
}

float float_at(lua_State* lua, int index) {
    return static_cast<float>(luaL_checknumber(lua, index));
}

/// Works on each component. A number stands for all of them.
template <class Operation, char Sign>
int combine(lua_State* lua) {
    const auto* left = held_at<Vector>(lua, 1);
    const auto* right = held_at<Vector>(lua, 2);
    const Form form = (left != nullptr ? left : right)->form;
    if (form == Form::quat || (left != nullptr && right != nullptr
                                   ? right->form != form
                                   : lua_type(lua, left != nullptr ? 2 : 1) != LUA_TNUMBER)) {
        throw Error{
            fmt::format("cannot work out {} {} {}", operand_at(lua, 1), Sign, operand_at(lua, 2))};
    }
    return give(lua, form,
                Operation{}(left != nullptr ? left->parts : glm::vec4{float_at(lua, 1)},
                            right != nullptr ? right->parts : glm::vec4{float_at(lua, 2)}));
}

int multiply(lua_State* lua) {
    const auto* left = held_at<Vector>(lua, 1);
    const auto* right = held_at<Vector>(lua, 2);
    if (left != nullptr && right != nullptr && left->form == Form::quat) {
        return right->form == Form::quat
                   ? give(lua, turn_at(lua, 1) * turn_at(lua, 2))
                   : give(lua, turn_at(lua, 1) * glm::vec3{parts_at(lua, 2, Form::vec3)});
    }
    return combine<std::multiplies<>, '*'>(lua);
}

int negate(lua_State* lua) {
    return give(lua, vector_at(lua, 1).form, glm::vec4{0} - vector_at(lua, 1).parts);
}

int are_equal(lua_State* lua) {
    const auto* left = held_at<Vector>(lua, 1);
    const auto* right = held_at<Vector>(lua, 2);
    lua_pushboolean(lua, left != nullptr && right != nullptr && left->form == right->form &&
                                 left->parts == right->parts
                             ? 1
                             : 0);
    return 1;
}

int show_vector(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    push_text(lua, fmt::format("{}({})", name_of(vector.form),
                               fmt::join(&vector.parts.x, &vector.parts.x + vector.size(), ", ")));
    return 1;
}

int index_vector(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    const std::string_view letters =
        std::string_view{vector.form == Form::color ? "rgb" : "xyzw"}.substr(0, vector.size());
    const lua_Integer number = lua_isinteger(lua, 2) != 0 ? lua_tointeger(lua, 2) : 0;
    if (number != 0) {
        return number > 0 && number <= vector.size()
                   ? give(lua, vector.parts[static_cast<int>(number) - 1])
                   : 0;
    }
    const std::string_view key = text_at(lua, 2);
    if (const std::size_t axis = key.size() == 1 ? letters.find(key[0]) : key.npos;
        axis != key.npos) {
        return give(lua, vector.parts[static_cast<int>(axis)]);
    }
    luaL_getmetafield(lua, 1, "methods");
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        throw Error{fmt::format(R"(a {} has no "{}"{})", name_of(vector.form), key,
                                key.size() == 1
                                    ? fmt::format("; its parts are {}", fmt::join(letters, ", "))
                                    : hint_for(key, names_in(lua, -2)))};
    }
    return 1;
}

int refuse_change(lua_State* lua) {
    throw Error{
        fmt::format(R"(a {0} cannot be changed; make a new one, as in v = v:with("{1}", 1))",
                    name_of(vector_at(lua, 1).form), push_shown(lua, 2))};
}

int with_part(lua_State* lua) {
    Vector vector = vector_at(lua, 1);
    const std::string_view key = text_at(lua, 2);
    const std::size_t axis =
        std::string_view{vector.form == Form::color ? "rgb" : "xyzw"}.find(key);
    luaL_argcheck(lua, key.size() == 1 && axis < static_cast<std::size_t>(vector.size()), 2,
                  "there is no such part");
    vector.parts[static_cast<int>(axis)] = float_at(lua, 3);
    return give(lua, vector.form, vector.parts);
}

int length_of(lua_State* lua) {
    return give(lua, glm::length(vector_at(lua, 1).parts));
}

int distance_to(lua_State* lua) {
    return give(lua,
                glm::distance(vector_at(lua, 1).parts, parts_at(lua, 2, vector_at(lua, 1).form)));
}

int dot_product(lua_State* lua) {
    return give(lua, glm::dot(vector_at(lua, 1).parts, parts_at(lua, 2, vector_at(lua, 1).form)));
}

int cross_product(lua_State* lua) {
    return give(lua, glm::cross(glm::vec3{parts_at(lua, 1, Form::vec3)},
                                glm::vec3{parts_at(lua, 2, Form::vec3)}));
}

glm::vec4 unit_or_zero(glm::vec4 parts) {
    const float size = glm::length(parts);
    return size > 0 ? parts / size : parts;
}

int normalized(lua_State* lua) {
    return give(lua, vector_at(lua, 1).form, unit_or_zero(vector_at(lua, 1).parts));
}

int between(lua_State* lua) {
    const Vector& from = vector_at(lua, 1);
    return from.form == Form::quat
               ? give(lua, glm::slerp(turn_at(lua, 1), turn_at(lua, 2), float_at(lua, 3)))
               : give(lua, from.form,
                      glm::mix(from.parts, parts_at(lua, 2, from.form), float_at(lua, 3)));
}

int inverse_of(lua_State* lua) {
    return give(lua, glm::inverse(turn_at(lua, 1)));
}

int in_degrees(lua_State* lua) {
    return give(lua, ext::degrees_of(turn_at(lua, 1)));
}

int look_rotation(lua_State* lua) {
    const glm::vec3 forward = parts_at(lua, 1, Form::vec3);
    // Unlike a look-at matrix, angles also work for straight up and for no direction.
    const float pitch = std::atan2(forward.y, std::hypot(forward.x, forward.z));
    const float yaw = forward.x == 0 && forward.z == 0 ? 0 : std::atan2(-forward.x, -forward.z);
    return give(
        lua, glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * glm::angleAxis(pitch, glm::vec3{1, 0, 0}));
}

/// From nothing, one number, each component, or a value as a file would write it.
template <Form Made, class T>
int construct(lua_State* lua) {
    const int count = lua_gettop(lua);
    Vector made{.form = Made, .parts = {0, 0, 0, Made == Form::quat ? 1 : 0}};
    if (count == 1 && lua_type(lua, 1) != LUA_TNUMBER) {
        push_value(lua, value_at(lua, 1, ext::field_type_of<Value>()).as<T>(),
                   ext::field_type_of<T>());
        return 1;
    }
    if (Made == Form::quat && count == 2) {
        return give(lua, glm::angleAxis(glm::radians(float_at(lua, 2)),
                                        glm::vec3{unit_or_zero(parts_at(lua, 1, Form::vec3))}));
    }
    if (Made == Form::quat && count == 3) {
        return give(
            lua,
            Value{glm::vec3{float_at(lua, 1), float_at(lua, 2), float_at(lua, 3)}}.as<glm::quat>());
    }
    if (count != 0 && count != made.size() && (count != 1 || Made == Form::quat)) {
        throw Error{fmt::format("{} takes {} numbers, not {}", name_of(Made), made.size(), count)};
    }
    for (int axis = 0; count > 0 && axis < made.size(); ++axis) {
        made.parts[axis] = float_at(lua, std::min(axis + 1, count));
    }
    push_new(lua, made);
    return 1;
}

}  // namespace

void open_vectors(lua_State* lua) {
    define_tag(lua, Tag::vector, "a vector",
               {{"__add", guarded<combine<std::plus<>, '+'>>},
                {"__sub", guarded<combine<std::minus<>, '-'>>},
                {"__mul", guarded<multiply>},
                {"__div", guarded<combine<std::divides<>, '/'>>},
                {"__unm", guarded<negate>},
                {"__eq", are_equal},
                {"__tostring", guarded<show_vector>},
                {"__index", guarded<index_vector>},
                {"__newindex", guarded<refuse_change>}},
               {{"length", guarded<length_of>},
                {"distance", guarded<distance_to>},
                {"dot", guarded<dot_product>},
                {"cross", guarded<cross_product>},
                {"normalized", guarded<normalized>},
                {"lerp", guarded<between>},
                {"with", guarded<with_part>},
                {"inverse", guarded<inverse_of>},
                {"degrees", guarded<in_degrees>},
                {"look_rotation", guarded<look_rotation>}});
}

void add_vector_constructors(lua_State* lua) {
    add_functions(lua, {{"vec2", guarded<construct<Form::vec2, glm::vec2>>},
                        {"vec3", guarded<construct<Form::vec3, glm::vec3>>},
                        {"vec4", guarded<construct<Form::vec4, glm::vec4>>},
                        {"quat", guarded<construct<Form::quat, glm::quat>>},
                        {"color", guarded<construct<Form::color, Color>>}});
}

}  // namespace troupe::script
