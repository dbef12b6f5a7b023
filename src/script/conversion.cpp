#include "conversion.hpp"

#include "handles.hpp"
#include "machine.hpp"
#include "sealing.hpp"
#include "vectors.hpp"

#include <troupe/ext/scenes.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace troupe::script {

namespace {

using meta::FieldType;
using meta::Kind;
using Meaning = Value::Floats::Meaning;

/// A table that holds itself is found by its depth.
constexpr int deepest_value = 32;
/// What converting one item costs, in instructions.
constexpr std::size_t item_cost = 8;
/// More gaps than this would let a small table make a huge list.
constexpr std::size_t most_gaps = 1000;

const FieldType& plain_type(const FieldType& type) {
    const FieldType* plain = &type;
    while (plain->kind == Kind::optional) {
        plain = plain->element;
    }
    return *plain;
}

/// A map's keys are strings, so the integer key 5 is stored as "[5]".
std::string key_for_integer(lua_Integer key) {
    return fmt::format("[{}]", key);
}

std::optional<lua_Integer> integer_in(std::string_view key) {
    lua_Integer number = 0;
    if (!key.starts_with('[')) {
        return std::nullopt;
    }
    std::from_chars(key.data() + 1, key.data() + key.size(), number);
    return key == key_for_integer(number) ? std::optional{number} : std::nullopt;
}

const FieldType& type_of_entry(const FieldType& type, std::string_view key) {
    const meta::Field* field =
        type.kind == Kind::structure ? ext::find_field(type.structure(), key) : nullptr;
    return field != nullptr          ? *field->type
           : type.element != nullptr ? *type.element
                                     : ext::field_type_of<Value>();
}

void push_floats(lua_State* lua, const Value::Floats& floats, const FieldType& type) {
    if (floats.size < 2) {
        push_value(lua, Value::List(floats.items.begin(), floats.items.begin() + floats.size),
                   type);
        return;
    }
    const Meaning meaning = type.kind == Kind::any ? floats.meaning : Meaning::unknown;
    Vector vector{.form = type.kind == Kind::color || meaning == Meaning::color
                              ? Vector::Form::color
                          : type.kind == Kind::quaternion || meaning == Meaning::rotation
                              ? Vector::Form::quat
                              : static_cast<Vector::Form>(floats.size)};
    std::copy_n(floats.items.begin(), std::min<int>(floats.size, vector.size()), &vector.parts.x);
    push_new(lua, vector);
}

struct Pusher {
    lua_State* lua;
    const FieldType& type;

    void operator()(std::nullptr_t) const { lua_pushnil(lua); }
    void operator()(bool flag) const { lua_pushboolean(lua, flag ? 1 : 0); }
    void operator()(std::int64_t whole) const { lua_pushinteger(lua, whole); }
    void operator()(std::uint64_t whole) const { lua_pushnumber(lua, static_cast<double>(whole)); }
    void operator()(double real) const { lua_pushnumber(lua, real); }
    void operator()(const Value::Floats& floats) const { push_floats(lua, floats, type); }
    void operator()(const Actor& actor) const { push_actor(lua, actor); }
    void operator()(const Prefab& prefab) const { push_prefab(lua, prefab); }
    void operator()(const Ticket& ticket) const { push_ticket(lua, ticket); }

    void operator()(const std::string& text) const {
        if (type.kind == Kind::color) {
            const auto color = Value{text}.as<Color>();
            push_floats(lua, {{color.r, color.g, color.b}, 3}, type);
        } else {
            push_text(lua, type.kind == Kind::asset
                               ? ext::name_from_scene(Machine::of(lua).world(), text)
                               : text);
        }
    }

    void operator()(const Value::List& items) const {
        begin_table(items.size(), 0);
        lua_Integer place = 0;
        for (const Value& item : items) {
            push_value(lua, item, type_of_entry(type, {}));
            lua_rawseti(lua, -2, ++place);
        }
    }

    void operator()(const Value::Map& entries) const {
        begin_table(0, entries.size());
        for (const auto& [key, item] : entries) {
            const std::optional<lua_Integer> number = integer_in(key);
            number ? lua_pushinteger(lua, *number) : push_text(lua, key);
            push_value(lua, item, type_of_entry(type, key));
            lua_rawset(lua, -3);
        }
    }

    void begin_table(std::size_t items, std::size_t entries) const {
        Budget::of(lua).charge(item_cost * (items + entries + 1));
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
        lua_createtable(lua, static_cast<int>(items), static_cast<int>(entries));
    }
};

class ValueReader {
public:
    explicit ValueReader(lua_State* lua) : lua_{lua}, budget_{Budget::of(lua)} {}

    Value read(int index, const FieldType& declared) {
        const FieldType& type = plain_type(declared);
        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            return {};
        case LUA_TBOOLEAN:
            return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, index) != 0 ? Value{std::int64_t{lua_tointeger(lua_, index)}}
                                                   : Value{lua_tonumber(lua_, index)};
        case LUA_TSTRING:
            budget_.charge_bytes(lua_rawlen(lua_, index));
            return type.kind == Kind::asset
                       ? Value{ext::file_from_scene(Machine::of(lua_).world(),
                                                    std::string{text_at(lua_, index)})}
                       : Value{text_at(lua_, index)};
        case LUA_TTABLE:
            return read_table(index, type);
        default:
            return read_handle(index, type);
        }
    }

private:
    Value read_handle(int index, const FieldType& type) {
        if (const auto* vector = held_at<Vector>(lua_, index)) {
            Value value;
            const glm::vec4 parts = vector->parts;
            value.data() = Value::Floats{{parts.x, parts.y, parts.z, parts.w},
                                         static_cast<std::uint8_t>(vector->size()),
                                         type.kind != Kind::any                ? Meaning::unknown
                                         : vector->form == Vector::Form::color ? Meaning::color
                                         : vector->form == Vector::Form::quat  ? Meaning::rotation
                                                                               : Meaning::unknown};
            return value;
        }
        if (const auto* held = held_at<HeldActor>(lua_, index)) {
            return held->actor;
        }
        if (const auto* held = held_at<HeldTicket>(lua_, index)) {
            return held->ticket;
        }
        if (const auto* held = held_at<HeldPrefab>(lua_, index)) {
            return *held->prefab;
        }
        throw Error{fmt::format("a field cannot hold {}", kind_at(lua_, index))};
    }

    Value read_table(int index, const FieldType& type) {
        if (++depth_ > deepest_value) {
            throw Error{"this table is nested too deeply; does it hold itself?"};
        }
        luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
        push_contents(lua_, index);
        const int table = lua_gettop(lua_);
        // The keys are only collected at first, so that a fault does not depend on their order.
        std::size_t count = 0;
        std::size_t texts = 0;
        std::vector<lua_Integer> numbers;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1), ++count) {
            if (lua_isinteger(lua_, -2) != 0) {
                numbers.push_back(lua_tointeger(lua_, -2));
            }
            texts += lua_type(lua_, -2) == LUA_TSTRING ? 1 : 0;
        }
        budget_.charge(item_cost * (count + 1));
        if (texts + numbers.size() != count) {
            throw Error{
                "the keys of a table in a field must be strings or integers; for an actor, use "
                "actor:id()"};
        }
        const auto [first, last] = numbers.empty() ? std::ranges::minmax_result<lua_Integer>{1, 0}
                                                   : std::ranges::minmax(numbers);
        // A field that is declared as a list may have a few gaps, where it holds nil.
        const std::size_t gaps = type.kind == Kind::list ? most_gaps : 0;
        const bool is_list = type.kind != Kind::map && type.kind != Kind::structure && texts == 0 &&
                             first > 0 && static_cast<std::size_t>(last) <= count + gaps;
        Value value = is_list ? read_list(table, last, type) : read_map(table, numbers, type);
        lua_pop(lua_, 1);
        --depth_;
        return value;
    }

    Value read_list(int table, lua_Integer size, const FieldType& type) {
        budget_.charge_bytes(size * sizeof(Value));
        Value::List items;
        items.reserve(size);
        for (lua_Integer place = 1; place <= size; ++place, lua_pop(lua_, 1)) {
            lua_rawgeti(lua_, table, place);
            items.push_back(read(table + 1, type_of_entry(type, {})));
        }
        return items;
    }

    Value read_map(int table, std::vector<lua_Integer>& numbers, const FieldType& type) {
        Value::Map entries;
        const auto add = [&](std::string key) {
            budget_.charge_bytes(key.size() + sizeof(Value));
            lua_rawget(lua_, table);
            Value item = read(table + 1, type_of_entry(type, key));
            entries.emplace_back(std::move(key), std::move(item));
            lua_pop(lua_, 1);
        };
        std::ranges::sort(numbers);
        for (const lua_Integer number : numbers) {
            lua_pushinteger(lua_, number);
            add(key_for_integer(number));
        }
        for (std::string& key : names_in(lua_, table)) {
            if (const std::optional<lua_Integer> number = integer_in(key)) {
                throw Error{
                    fmt::format(R"(the key "{}" would come back as the integer {})", key, *number)};
            }
            push_text(lua_, key);
            add(std::move(key));
        }
        return entries;
    }

    lua_State* lua_;
    Budget& budget_;
    int depth_ = 0;
};

/// Finding a prefab may read its file.
class ScriptSource final : public ext::CodeSource {
public:
    explicit ScriptSource(lua_State* lua)
        : CodeSource{Machine::of(lua).world()}, budget_{Budget::of(lua)} {}

    Prefab prefab(const std::string& name) override {
        Prefab found;
        budget_.excuse([&] { found = CodeSource::prefab(name); });
        return found;
    }

private:
    Budget& budget_;
};

/// Rewrites the places in the quoted name that begins a refusal, such as "path[0].x".
std::string counted_from_one(std::string refusal) {
    for (std::size_t at = refusal.starts_with('"') ? refusal.find('[') : refusal.npos;
         at < refusal.find('"', 1) && at != refusal.npos; at = refusal.find('[', at + 1)) {
        const std::size_t size = refusal.find(']', at) + 1 - at;
        if (const auto place = integer_in(refusal.substr(at, size));
            place && refusal[at - 1] != '.') {
            refusal.replace(at, size, key_for_integer(*place + 1));
        }
    }
    return refusal;
}

}  // namespace

void push_value(lua_State* lua, const Value& value, const FieldType& type) {
    std::visit(Pusher{lua, plain_type(type)}, value.data());
}

void push_fields(lua_State* lua, const meta::MessageDescription& type, const void* message) {
    lua_createtable(lua, 0, static_cast<int>(type.fields.size()));
    for (const meta::Field& field : type.fields) {
        push_value(lua, ext::read_field(field, message), *field.type);
        lua_setfield(lua, -2, field.name.c_str());
    }
}

Value value_at(lua_State* lua, int index, const FieldType& type) {
    return ValueReader{lua}.read(lua_absindex(lua, index), type);
}

void check_for(lua_State* lua, const meta::Field& field, Value& value, bool is_own) try {
    ScriptSource source{lua};
    source.verbatim = is_own;
    ext::check_value(field, value, source);
} catch (const Error& error) {
    throw Error{counted_from_one(error.what())};
}

void write_fields_at(lua_State* lua, int index, const meta::MessageDescription& type,
                     void* message) {
    if (lua_isnoneornil(lua, index)) {
        return;
    }
    if (const std::optional<AnyMessage> other = copy_of_message(lua, index)) {
        push_fields(lua, *other->type(), other->data());
        lua_replace(lua, index);
    }
    if (!lua_istable(lua, index)) {
        throw Error{fmt::format("the fields of {} must be a table, not {}", type.name,
                                kind_at(lua, index))};
    }
    FieldType shape{.kind = Kind::structure};
    shape.structure = {[](const void* own) -> const meta::MessageDescription& {
                           return *static_cast<const meta::MessageDescription*>(own);
                       },
                       &type};
    Value fields = value_at(lua, index, shape);
    ScriptSource source{lua};
    ext::check_fields(type, fields, source);
    ext::write_fields(type, message, fields, Machine::of(lua).actor());
}

void write_argument(lua_State* lua, int index, const meta::Field& parameter, void* place) {
    meta::Field bare = parameter;
    bare.address = [](const meta::Field& /*field*/, void* object) { return object; };
    Value value = value_at(lua, index, *bare.type);
    check_for(lua, bare, value);
    ext::write_field(bare, place, value, Machine::of(lua).actor());
}

}  // namespace troupe::script
