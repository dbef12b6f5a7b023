#include "scene/schema.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "inspect/field_schema.hpp"
#include "scene/defaults.hpp"
#include "scene/json.hpp"

namespace troupe::scene {
namespace {

using List = Value::List;
using Map = Value::Map;

Value typed(const char* type, const char* doc) {
    return Map{{"type", type}, {"description", doc}};
}

Value list_of(Value item, const char* doc) {
    return Map{{"type", "array"}, {"items", std::move(item)}, {"description", doc}};
}

Value actors_by_name(const char* doc) {
    return Map{{"type", "object"},
               {"additionalProperties", schema_reference("actor")},
               {"description", doc}};
}

Value choice(const std::string& name, const std::string& doc) {
    return Map{{"const", name}, {"description", doc}};
}

Value key_is(const char* key, const std::string& name) {
    return Map{{"type", "object"},
               {"properties", Map{{key, Map{{"const", name}}}}},
               {"required", List{key}}};
}

Value rule(Value condition, Value consequence) {
    return Map{{"if", std::move(condition)}, {"then", std::move(consequence)}};
}

Value with_key(const char* key, Value schema) {
    return Map{{"properties", Map{{key, std::move(schema)}}}};
}

Map file_keys() {
    return {{"troupe", Map{{"const", 1}, {"description", "The format's version"}}},
            {"$schema", typed("string", "Where an editor finds this schema")}};
}

class SchemaWriter {
public:
    explicit SchemaWriter(const Registry& registry)
        : registry_{registry}, scratch_{registry, {.threads = 1, .log = [](auto, auto) {}}} {}

    Value write();

private:
    void add_type(const core::Type& type);
    Value wire();
    Value actor();
    Value scene();

    const Registry& registry_;
    World scratch_;
    FieldSchemas fields_;
    List behaviour_names_;
    List behaviour_rules_;
    Map subsystems_;
    /// Properties such as "position" and "Health.max", which an actor's object accepts as keys.
    Map actor_properties_;
};

void SchemaWriter::add_type(const core::Type& type) {
    const meta::BehaviourDescription& description = *type.description;
    const std::vector<Value> defaults = defaults_of(scratch_, type);
    Map properties;
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const meta::Field& field = *type.fields[index];
        if (field.state) {
            continue;
        }
        const Value schema = fields_.of(field, defaults.empty() ? nullptr : &defaults[index]);
        FieldSchemas::add(properties, "", field, schema);
        if (!description.subsystem) {
            FieldSchemas::add(actor_properties_, type.name + ".", field, schema);
        }
        if (field.well_known) {
            FieldSchemas::add(actor_properties_, "", field, schema);
        }
    }
    if (description.subsystem) {
        subsystems_.emplace_back(type.name, Map{{"allOf", List{closed_object(properties)}},
                                                {"description", description.doc}});
        return;
    }
    properties.emplace_back("type", Map{});
    const Value body = closed_object(std::move(properties));
    std::vector<std::string> names{type.name};
    if (description.stock && type.name == description.name) {
        names.push_back("troupe." + type.name);
    }
    fields_.definitions.emplace_back("behaviour." + type.name, body);
    for (const std::string& name : names) {
        behaviour_names_.push_back(name == type.name
                                       ? choice(name, description.doc)
                                       : Map{{"const", name}, {"doNotSuggest", true}});
        behaviour_rules_.push_back(
            rule(key_is("type", name), schema_reference("behaviour." + type.name)));
    }
}

Value SchemaWriter::wire() {
    List names;
    List rules;
    for (const meta::MessageDescription* type : registry_.messages()) {
        const std::string name = core::catalog_of(scratch_).name_of(*type);
        names.push_back(choice(name, type->doc));
        Map sent;
        for (const meta::Field& field : type->fields) {
            FieldSchemas::add(
                sent, "", field,
                Map{{"anyOf", List{fields_.of(field, nullptr), schema_reference("copied_field")}}});
        }
        const Value with = with_key("with", closed_object(std::move(sent)));
        const Value on = key_is("on", name);
        const Value passes_it_on =
            Map{{"allOf", List{on}}, {"not", Map{{"required", List{"send"}}}}};
        rules.push_back(rule(on, with_key("when", schema_reference(fields_.define(*type)))));
        rules.push_back(rule(Map{{"anyOf", List{key_is("send", name), passes_it_on}}}, with));
    }
    fields_.definitions.emplace_back("message", Map{{"anyOf", std::move(names)}});
    fields_.definitions.emplace_back(
        "copied_field",
        closed_object(
            {{"$from", typed("string", "A field of the message that triggered the wire")}},
            {"$from"}));
    rules.push_back(closed_object(
        {{"on", schema_reference("message")},
         {"when", typed("object", "Field values that the `on` message must have")},
         {"to",
          typed("string", "The path of the actor that gets the message; by default this one")},
         {"send", schema_reference("message")},
         {"with", typed("object", "Fields of the message that is sent")},
         {"everywhere",
          typed("boolean",
                "Whether the wire also runs on clients for messages that the host caused")}},
        {"on"}));
    return Map{{"allOf", std::move(rules)}};
}

Value SchemaWriter::actor() {
    const Value text = Map{{"type", "string"}};
    const Value name = schema_reference("behaviour_name");
    behaviour_rules_.emplace_back(Map{{"if", Map{{"type", "string"}}},
                                      {"then", name},
                                      {"else", Map{{"type", "object"},
                                                   {"required", List{"type"}},
                                                   {"properties", Map{{"type", name}}}}}});
    fields_.definitions.emplace_back("behaviour_name", Map{{"anyOf", behaviour_names_}});
    fields_.definitions.emplace_back("behaviour", Map{{"allOf", behaviour_rules_}});
    const Value behaviours =
        list_of(schema_reference("behaviour"), "The actor's behaviours, in order");
    const Value binding = closed_object(
        {{"property", typed("string", R"(The property to write, such as "Label.text")")},
         {"from", typed("string", R"(The value to read, such as "/player:Health.current")")},
         {"format", typed("string", "Formats the value as text; {} stands for the value")}},
        {"property", "from"});

    Map keys{
        {"name", typed("string", "The actor's name, which must differ from its siblings' names")},
        {"prefab", typed("string", R"(A name under "prefabs", or a file)")},
        {"tags", list_of(text, "Labels by which broadcasts and queries select the actor")},
        {"lane", typed("string", R"(The lane that runs a root's tree. The default is "main")")},
        {"behaviours", behaviours},
        {"behaviors", Map{{"allOf", List{behaviours}}, {"doNotSuggest", true}}},
        {"children",
         list_of(schema_reference("actor"), "Child actors, added after any inherited children")},
        {"wires", list_of(wire(), "Pass messages on to other actors")},
        {"bindings", list_of(binding, "Copy values after loading and after each step")},
        {"overrides", actors_by_name("Changes to inherited children, by path")},
        {"without", list_of(text, "Inherited behaviours and children to drop")}};
    for (const Map& more : {file_keys(), actor_properties_}) {
        keys.insert(keys.end(), more.begin(), more.end());
    }
    return closed_object(std::move(keys));
}

Value SchemaWriter::scene() {
    Map keys = file_keys();
    keys.emplace_back(
        "game",
        closed_object(
            {{"id", Map{{"type", "string"},
                        {"pattern", "^[a-z0-9_-]+$"},
                        {"description", "The game's id, which names its user:// folder"}}}}));
    keys.emplace_back(
        "settings",
        closed_object(
            {{"steps_per_second",
              Map{{"type", "number"}, {"minimum", 0.001}, {"maximum", 1e6}, {"default", 60}}},
             {"seed", Map{{"type", "integer"}, {"minimum", 0}, {"default", 0}}}}));
    keys.emplace_back("subsystems", closed_object(subsystems_));
    keys.emplace_back("prefabs", actors_by_name("Actor templates that can be used by name"));
    keys.emplace_back("actors", list_of(schema_reference("actor"), "The scene's root actors"));
    return closed_object(std::move(keys));
}

Value SchemaWriter::write() {
    for (const core::Type& type : core::catalog_of(scratch_).types()) {
        add_type(type);
    }
    Value one_actor = actor();
    fields_.definitions.emplace_back("actor", std::move(one_actor));
    fields_.definitions.emplace_back("scene", scene());
    // A file with none of a scene's own keys holds one actor, or is still empty.
    List scene_keys;
    for (const char* key : {"game", "settings", "subsystems", "prefabs", "actors"}) {
        scene_keys.emplace_back(Map{{"required", List{key}}});
    }
    return Map{{"$schema", "http://json-schema.org/draft-07/schema#"},
               {"title", "A Troupe scene or prefab"},
               {"allowComments", true},
               {"allowTrailingCommas", true},
               {"if", Map{{"anyOf", std::move(scene_keys)}}},
               {"then", schema_reference("scene")},
               {"else", Map{{"anyOf", List{schema_reference("scene"), schema_reference("actor")}}}},
               {"definitions", fields_.definitions}};
}

}  // namespace

std::string scene_schema(const Registry& registry) {
    std::string text;
    append_json(text, SchemaWriter{registry}.write());
    return text + '\n';
}

}  // namespace troupe::scene
