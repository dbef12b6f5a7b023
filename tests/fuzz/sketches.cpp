#include "sketches.hpp"

#include "assets/files.hpp"

#include <fmt/core.h>

namespace troupe::fuzz {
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

std::string stage(std::string_view subsystems, std::string_view actors) {
    // Long steps, so that a few of them take timers to their end.
    return fmt::format(R"({{"troupe": 1, "settings": {{"steps_per_second": 4}},
"subsystems": {{{}}}, "prefabs": {{"thing": {{"behaviours": ["Visual"]}}}},
"actors": [{{"name": "other", "tags": ["Fire"], "behaviours": ["Health", "Body"]}}, {}]}})",
                       subsystems, actors);
}

std::vector<Seed> scene_seeds(const Sandbox& sandbox) {
    std::vector<Seed> seeds{{read(sandbox.folder() / "scene.json")}};
    for (const std::filesystem::path& file : assets::list_folder(source_root / "scenes")) {
        if (file.extension() == ".json") {
            seeds.push_back({read(file), false});
        }
    }
    for (const meta::BehaviourDescription* type : sandbox.registry().behaviours()) {
        const std::string fields = members_of(*type);
        const std::string settings = fmt::format(R"("{}": {{{}}})", type->name, fields);
        const std::string actor = fmt::format(
            R"({{"name": "it", "position": [0, 1, 0], "behaviours": [{{{}"type": "{}"}}]}})",
            fields, type->name);
        seeds.push_back({type->subsystem ? stage(settings, "") : stage("", actor), false});
    }
    return seeds;
}

}  // namespace troupe::fuzz
