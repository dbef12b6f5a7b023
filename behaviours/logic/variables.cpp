#include <troupe/behaviours/variables.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/roles.hpp>

#include <algorithm>

namespace troupe {

namespace {

bool is_a_number(const Value& value) {
    return std::visit(
        []<class T>(const T&) { return std::is_arithmetic_v<T> && !std::is_same_v<T, bool>; },
        value.data());
}

void normalize(Value& value) {
    const auto* items = std::get_if<Value::List>(&value.data());
    if (is_a_number(value) && !std::holds_alternative<double>(value.data())) {
        value = value.as<double>();
    } else if (items != nullptr && items->size() >= 2 && items->size() <= 4 &&
               std::ranges::all_of(*items, is_a_number)) {
        Value::Floats floats{.size = static_cast<std::uint8_t>(items->size())};
        std::ranges::transform(*items, floats.items.begin(), &Value::as<float>);
        value.data() = floats;
    }
}

std::optional<std::vector<std::string>> variable_names(World& /*world*/, Actor actor) {
    const auto* variables = actor.get<Variables>();
    if (variables == nullptr) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const auto& entry : variables->values()) {
        names.push_back(entry.first);
    }
    return names;
}

}  // namespace

void Variables::describe(BehaviourType<Variables>& type) {
    type.name("Variables")
        .doc("Named values for wires, bindings and scripts.")
        .property("values", &Variables::values, &Variables::set_values,
                  {.doc = "The values by name; each has the address Variables.NAME",
                   .published = true,
                   .names = variable_names,
                   .declares = true});
    ext::mark_entries(type, "values");
}

void Variables::set_values(Values values) {
    for (auto& [name, value] : values) {
        if (name.empty() || name == "values" || name == "enabled" || name.find('.') != name.npos) {
            throw Error{
                '"' + name +
                R"(" cannot name a variable; a name has no dot, and is not "values" or "enabled")"};
        }
        normalize(value);
    }
    values_ = std::move(values);
}

}  // namespace troupe
