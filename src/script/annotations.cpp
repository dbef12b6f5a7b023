#include "annotations.hpp"

#include "behaviour_calls.hpp"
#include "embedded_lua.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace troupe::script {

namespace {

using meta::Kind;

std::string one_line(std::string doc) {
    std::ranges::replace(doc, '\n', ' ');
    return doc;
}

std::string quoted_choices(const std::vector<std::string>& names) {
    return fmt::format("\"{}\"", fmt::join(names, "\"|\""));
}

class AnnotationWriter {
public:
    std::string write(const Registry& types) {
        std::string last;
        // A user's type comes just before the stock type that it hides.
        for (const meta::BehaviourDescription* type : types.behaviours()) {
            if (std::exchange(last, type->name) != type->name) {
                add_behaviour(*type);
            }
        }
        std::vector<std::string> names;
        // The server takes the `self` of `function T.handles:Fire()` to be the table `handles`.
        std::string handlers = "\n---@class troupe.Handlers: troupe.Scripted\n";
        std::string wrappers = "\n---@class troupe.Wrappers: troupe.Scripted\n";
        for (const meta::MessageDescription* type : types.messages()) {
            if (names.empty() || names.back() != type->name) {
                names.push_back(type->name);
                const std::string message = structure(*type);
                handlers += fmt::format("---@field [\"{}\"] fun(self: any, message: {})\n",
                                        type->name, message);
                wrappers += fmt::format(
                    "---@field [\"{0}\"] fun(self: any, message: {1}, next: troupe.Next)\n",
                    type->name, message);
            }
        }
        return fmt::format("{}{}{}{}\n---@alias troupe.MessageName {}|string\n", embedded::api,
                           classes_, handlers, wrappers, quoted_choices(names));
    }

private:
    std::string type_name(const meta::FieldType& type) {
        switch (type.kind) {
        case Kind::boolean:
            return "boolean";
        case Kind::integer:
            return "integer";
        case Kind::real:
            return "number";
        case Kind::string:
        case Kind::asset:
            return "string";
        case Kind::vector:
            return type.element->kind == Kind::real && type.element->size == sizeof(float)
                       ? fmt::format("vec{}", type.count)
                       : "number[]";
        case Kind::quaternion:
            return "quat";
        case Kind::color:
            return "color";
        case Kind::enumeration:
            return enumeration(type);
        case Kind::actor:
            return "troupe.Actor";
        case Kind::prefab:
            return "troupe.Prefab";
        case Kind::ticket:
            return "troupe.Ticket";
        case Kind::structure:
            return structure(type.structure());
        case Kind::optional:
            return '(' + type_name(*type.element) + ")?";
        case Kind::list:
            return '(' + type_name(*type.element) + ")[]";
        case Kind::map:
            return "table<string, " + type_name(*type.element) + '>';
        case Kind::any:
            break;
        }
        return "any";
    }

    static std::string enumeration(const meta::FieldType& type) {
        std::vector<std::string> names;
        for (const meta::Enumerator& each : type.enumerators()) {
            names.emplace_back(each.name);
        }
        return quoted_choices(names);
    }

    std::string fields_of(const meta::Description& type,
                          const meta::BehaviourDescription* behaviour = nullptr) {
        std::string text;
        for (const meta::Field& field : type.fields) {
            if (behaviour != nullptr && has_function(*behaviour, field.name)) {
                continue;
            }
            text += fmt::format("---@field {} {}{}\n", field.name, type_name(*field.type),
                                field.doc.empty() ? "" : " # " + one_line(field.doc));
        }
        return text;
    }

    /// A message may have a behaviour's name, so its class has a prefix.
    std::string structure(const meta::MessageDescription& type) {
        const auto [entry, is_new] = structures_.try_emplace(&type, "message." + type.name);
        if (is_new) {
            const auto twins = std::ranges::count(
                structures_, type.name, [](const auto& each) { return each.first->name; });
            entry->second += twins > 1 ? std::to_string(twins) : "";
            const std::string fields = fields_of(type);
            classes_ += fmt::format("\n--- {}\n---@class {}\n{}", one_line(type.doc), entry->second,
                                    fields);
        }
        return entry->second;
    }

    void add_behaviour(const meta::BehaviourDescription& type) {
        std::string members = fields_of(type, &type);
        for (const meta::Function& function : type.functions) {
            std::string parameters;
            for (std::size_t index = 0; index < function.parameters.size(); ++index) {
                const meta::Field& parameter = function.parameters[index];
                // A script may leave out any of a struct's fields.
                parameters +=
                    fmt::format(", {}{}: {}{}", parameter.name,
                                index < function.required ? "" : "?", type_name(*parameter.type),
                                parameter.type->kind == Kind::structure ? "|table" : "");
            }
            members += fmt::format(
                "---@field {} fun(self: {}{}){}{}\n", function.name, type.name, parameters,
                function.result != nullptr ? ": " + type_name(*function.result) : "",
                function.doc.empty() ? "" : " # " + one_line(function.doc));
        }
        members += type.entries.empty() ? "" : "---@field [string] any\n";
        classes_ += fmt::format("\n--- {}\n---@class {}: troupe.{}\n{}", one_line(type.doc),
                                type.name, type.dynamic ? "Scripted" : "Behaviour", members);
    }

    std::string classes_;
    std::map<const meta::MessageDescription*, std::string> structures_;
};

}  // namespace

std::string annotations_for(const Registry& types) {
    return AnnotationWriter{}.write(types);
}

}  // namespace troupe::script
