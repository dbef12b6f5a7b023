// Prints docs/reference.md, from the descriptions of the stock types and of those in Troupe's own
// modules.

#include "core/actors.hpp"
#include "core/module_names.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "json/writer.hpp"
#include "scene/defaults.hpp"

#include <troupe/core/module.hpp>
#include <troupe/stock.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace {

using namespace troupe;

using Texts = std::vector<std::string>;
using Structs = std::vector<const meta::MessageDescription*>;

constexpr std::string_view introduction = R"(# Reference

Every behaviour, subsystem and message of Troupe and its modules. This page is generated from their
descriptions: `build/tools/reference/troupe-reference > docs/reference.md`.

Each behaviour also has the property `enabled`. A property can be set in a scene, or by a `Set`
message that names it as `Type.property`. A property marked "well-known" needs no `Type.` prefix. A
field marked "state" can be read, including by a binding, but not written. Other lanes and
parallel updates can read a field that is marked "published". A [script](scripts.md) calls a function
with a colon, and may leave out a parameter that ends in `?`.
)";

std::string link(const meta::Description& type) {
    std::string anchor = type.name;
    std::ranges::transform(anchor, anchor.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return fmt::format("[{}](#{})", type.name, anchor);
}

/// Adds the struct types that it finds to `structs`.
std::string type_text(const meta::FieldType& type, Structs& structs) {
    using enum meta::Kind;
    if (type.kind == enumeration) {
        Texts names;
        for (const meta::Enumerator& each : type.enumerators()) {
            names.push_back(fmt::format("`{}`", each.name));
        }
        constexpr std::size_t most = 8;
        return names.size() > most ? "a name such as " + names.front()
                                   : fmt::format("{}", fmt::join(names, ", "));
    }
    if (type.kind == structure) {
        if (std::ranges::find(structs, &type.structure()) == structs.end()) {
            structs.push_back(&type.structure());
        }
        return link(type.structure());
    }
    const std::string element = type.element == nullptr ? "" : type_text(*type.element, structs);
    const std::pair<meta::Kind, std::string> texts[] = {
        {boolean, "true or false"},
        {integer, "integer"},
        {real, "number"},
        {string, "text"},
        {vector, fmt::format("{} numbers", type.count)},
        {quaternion, "rotation"},
        {color, "colour"},
        {actor, "actor"},
        {prefab, "prefab"},
        {asset, "file"},
        {ticket, "ticket"},
        {optional, element + ", or null"},
        {list, "list of " + element},
        {map, "map of " + element},
        {any, "any value"},
    };
    return std::ranges::find(texts, type.kind, &std::pair<meta::Kind, std::string>::first)->second;
}

void print_fields(const meta::Description& type, std::span<const Value> defaults,
                  Structs& structs) {
    if (!type.fields.empty()) {
        fmt::print("\n| field | type | default | meaning |\n|---|---|---|---|\n");
    }
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const meta::Field& field = type.fields[index];
        std::string kind = type_text(*field.type, structs);
        kind += field.uniform ? ", or one" : "";
        kind += field.min ? fmt::format(", at least {}", *field.min) : "";
        kind += field.max ? fmt::format(", at most {}", *field.max) : "";
        std::string initial;
        json::append_json(initial, defaults[index]);
        const char* role = field.state ? " (state)" : field.well_known ? " (well-known)" : "";
        fmt::print("| `{}`{}{} | {} | `{}` | {} |\n", field.name, role,
                   field.published ? " (published)" : "", kind, initial, field.doc);
    }
}

void print_functions(const meta::BehaviourDescription& type, Structs& structs) {
    if (!type.functions.empty()) {
        fmt::print("\n| function for scripts | gives | meaning |\n|---|---|---|\n");
    }
    for (const meta::Function& function : type.functions) {
        Texts names;
        for (const meta::Field& parameter : function.parameters) {
            const bool is_struct = parameter.type->kind == meta::Kind::structure;
            const std::string name =
                fmt::format("`{}{}`", parameter.name, names.size() < function.required ? "" : "?");
            names.push_back(is_struct ? name + ": " + type_text(*parameter.type, structs) : name);
        }
        fmt::print("| `{}`({}) | {} | {} |\n", function.name, fmt::join(names, ", "),
                   function.result != nullptr ? type_text(*function.result, structs) : "",
                   function.doc);
    }
}

void print_relations(const core::Type& type) {
    Texts parts;
    const auto add = [&parts](const char* verb, const Texts& names) {
        if (!names.empty()) {
            parts.push_back(fmt::format("{} {}.", verb, fmt::join(names, ", ")));
        }
    };
    Texts needs;
    for (const core::Type* need : type.needs) {
        needs.push_back(link(*need->description));
    }
    add("Needs", needs);
    for (const auto& [verb, role] : {std::pair{"Wraps", meta::Method::Role::wrapper},
                                     {"Takes", meta::Method::Role::handler}}) {
        Texts names;
        for (const meta::Method& method : type.description->methods) {
            if (method.role == role) {
                names.push_back(link(*method.message));
            }
        }
        add(verb, names);
    }
    Texts sends;
    for (const meta::MessageDescription* message : type.description->sends) {
        sends.push_back(link(*message));
    }
    add("Sends", sends);
    if (!parts.empty()) {
        fmt::print("\n{}\n", fmt::join(parts, " "));
    }
}

void print_module(const core::Catalog& catalog, std::string_view kind, std::string_view name) {
    if (const std::string file = module_with(catalog, kind, name); !file.empty()) {
        fmt::print("\nFrom the module `{}`.\n", file);
    }
}

void print_reference() {
    Registry registry = stock_registry();
    // The last folder is Troupe's own.
    for (const std::string& warning : load_modules(registry, {module_path().back()})) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    World scratch{registry, {.threads = 1}};
    Structs structs;
    fmt::print("{}", introduction);
    for (const bool subsystems : {false, true}) {
        fmt::print("\n## {}\n", subsystems ? "Subsystems" : "Behaviours");
        for (const core::Type& type : core::catalog_of(scratch).types()) {
            if (type.description->subsystem == subsystems) {
                fmt::print("\n### {}{}\n\n{}\n", subsystems ? "@" : "", type.name,
                           type.description->doc);
                print_module(core::catalog_of(scratch), subsystems ? "subsystem" : "behaviour",
                             type.name);
                print_relations(type);
                const std::vector<Value> defaults = scene::defaults_of(scratch, type);
                if (defaults.empty()) {
                    throw Error{"cannot make a " + type.name};
                }
                print_fields(*type.description, std::span{defaults}.subspan(1), structs);
                print_functions(*type.description, structs);
            }
        }
    }
    const auto print_struct = [&](const meta::MessageDescription& type) {
        fmt::print("\n### {}\n{}", type.name, type.doc.empty() ? "" : "\n" + type.doc + "\n");
        print_module(core::catalog_of(scratch), "message", type.name);
        print_fields(type, scene::defaults_of(type), structs);
    };
    fmt::print("\n## Messages\n");
    for (const meta::MessageDescription* message : registry.messages()) {
        print_struct(*message);
    }
    fmt::print("\n## Structs\n");
    // Printing a struct may add more structs to the list.
    for (std::size_t printed = 0; printed < structs.size();) {
        print_struct(*structs[printed++]);
    }
}

}  // namespace

int main() {
    try {
        print_reference();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
