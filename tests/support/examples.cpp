#include "support/examples.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::test {
namespace {

std::string example(const meta::FieldType& type, const meta::Field& field, int depth);

std::string members(const meta::Description& type, int depth) {
    std::string text;
    for (const meta::Field& field : type.fields) {
        if (!field.state && depth < 3) {
            text += fmt::format(R"("{}": {}, )", field.name, example(*field.type, field, depth));
        }
    }
    return text;
}

std::string example(const meta::FieldType& type, const meta::Field& field, int depth) {
    using enum meta::Kind;
    const auto within_bounds = [&field](double number) {
        return std::clamp(number, field.min.value_or(-1e9), field.max.value_or(1e9));
    };
    const auto element = [&] { return example(*type.element, field, depth); };
    switch (type.kind) {
    case boolean:
        return "true";
    case integer:
        return fmt::format("{}", within_bounds(2));
    case real:
        return fmt::format("{}", within_bounds(0.5));
    case string:
        return field.name == "property" ? R"("position")" : R"("Fire")";
    case vector: {
        std::string text = "[" + element();
        for (int component = 1; component < type.count; ++component) {
            text += ", " + element();
        }
        return text + "]";
    }
    case quaternion:
    case color:
    case any:
        return "[0.25, 0.5, 1]";
    case enumeration:
        return fmt::format(R"("{}")", type.enumerators().back().name);
    case actor:
        return R"("/other")";
    case prefab:
        return R"("thing")";
    case asset:
        return field.holds_scene ? R"("region.json")" : field.may_be_absent ? R"("save")" : "null";
    case ticket:
        return "null";
    case structure:
        return "{" + members(type.structure(), depth + 1) + "}";
    case optional:
        return element();
    case list:
        return "[" + element() + "]";
    case map:
        return R"({"Fire": )" + element() + "}";
    }
    return "null";
}

}  // namespace

std::string example_of(const meta::Field& field) {
    return example(*field.type, field, 0);
}

std::string members_of(const meta::Description& type) {
    return members(type, 0);
}

}  // namespace troupe::test
