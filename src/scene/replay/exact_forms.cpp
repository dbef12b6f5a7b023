#include "replay/exact_forms.hpp"

#include "base/unicode.hpp"
#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "read/load.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

void replace_forms(World& world, Value& value) {
    if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (Value& item : *items) {
            replace_forms(world, item);
        }
    } else if (const Value* actor = value.find("$actor")) {
        value = core::actor_with_id(world, actor->as<std::uint64_t>());
    } else if (const Value* ticket = value.find("$ticket")) {
        value = core::ticket_with_id(world, ticket->as<std::uint64_t>());
    } else if (const Value* digits = value.find("$bytes")) {
        value = base::from_hexadecimal(digits->as<std::string>());
    } else if (std::holds_alternative<Value::Map>(value.data())) {
        if (const Value* pairs = value.find("$pairs")) {
            value = from_pairs(*pairs, [](const Value& key) {
                return base::from_hexadecimal(key.as<std::string>());
            });
        }
        for (auto& entry : std::get<Value::Map>(value.data())) {
            replace_forms(world, entry.second);
        }
    }
}

class RecordedValue : public core::CodeSource {
public:
    RecordedValue(World& world, const Place& place)
        : core::CodeSource{world}, load_{world}, document_{load_.add_document(place.source)} {
        verbatim = document_.verbatim = true;
    }

    std::string asset(const std::string& path, bool /*may_be_absent*/) override {
        return document_.optional_file(path);
    }

private:
    Load load_;
    Document& document_;
};

}  // namespace

std::optional<Value> exact_form(const Value& value, bool untyped) {
    const auto* actor = std::get_if<Actor>(&value.data());
    const auto* ticket = std::get_if<Ticket>(&value.data());
    const auto* text = std::get_if<std::string>(&value.data());
    if (actor != nullptr && core::world_of(*actor) != nullptr && !core::is_subsystem(*actor) &&
        (untyped || !actor->alive())) {
        return Value::Map{{"$actor", actor->id()}};
    }
    if (ticket != nullptr) {
        return core::world_of(*ticket) == nullptr ? Value{}
                                                  : Value::Map{{"$ticket", core::id_of(*ticket)}};
    }
    if (text != nullptr && !base::is_utf8(*text)) {
        return Value::Map{{"$bytes", base::to_hexadecimal(*text)}};
    }
    return std::nullopt;
}

bool holds_exact_form(Json json) {
    if (json.find("$actor") || json.find("$ticket") || json.find("$bytes") || json.find("$pairs")) {
        return true;
    }
    for (const Json entry : json) {
        if (holds_exact_form(json.is(JsonKind::object) ? entry.value() : entry)) {
            return true;
        }
    }
    return false;
}

std::optional<Value::List> as_pairs(const Value::Map& map, Value (*spell)(const std::string& key)) {
    if (std::ranges::all_of(map, [](const auto& entry) { return base::is_utf8(entry.first); })) {
        return std::nullopt;
    }
    Value::List pairs;
    for (const auto& [key, item] : map) {
        pairs.emplace_back(Value::List{spell(key), item});
    }
    return pairs;
}

Value::Map from_pairs(const Value& pairs, const std::function<Value(const Value& key)>& read) {
    Value::Map entries;
    for (const auto& pair : pairs.as<std::vector<std::vector<Value>>>()) {
        if (pair.size() != 2) {
            throw Error{"a map that is written as a list holds pairs of a key and a value"};
        }
        entries.emplace_back(read(pair.front()).as<std::string>(), pair.back());
    }
    return entries;
}

Value from_exact_forms(World& world, const Assignment& recorded) {
    Value value = recorded.value;
    replace_forms(world, value);
    RecordedValue source{world, recorded.place};
    ext::check_value(*recorded.field, value, source);
    return value;
}

}  // namespace troupe::scene
