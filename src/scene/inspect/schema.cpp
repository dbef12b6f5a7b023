#include "scene/schema.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "inspect/field_schema.hpp"
#include "read/preamble.hpp"
#include "read/scene_reader.hpp"
#include "scene/defaults.hpp"
#include "scene/json.hpp"
#include "scene/trial_world.hpp"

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

/// A reference to a definition, or to its form that lets unknown types pass.
Value either(const std::string& name, bool open) {
    return schema_reference(open ? name + "_or_declared" : name);
}

Value map_of(Value item, const char* doc) {
    return Map{{"type", "object"}, {"additionalProperties", std::move(item)}, {"description", doc}};
}

Value any_key_of(std::initializer_list<const char*> keys) {
    List all;
    for (const char* key : keys) {
        all.emplace_back(Map{{"required", List{key}}});
    }
    return Map{{"anyOf", std::move(all)}};
}

Value using_key() {
    return map_of(Map{{"type", "string"}},
                  R"(Names for expressions, each with an address such as "/pump:Variables.bar")");
}

Value field_declaration() {
    const Value flag = Map{{"type", "boolean"}};
    const Value number = Map{{"type", "number"}};
    return Map{
        {"if", Map{{"type", "object"}}},
        {"then",
         closed_object(
             {{"default", Map{}},
              {"type",
               Map{{"type", List{"string", "array"}},
                   {"description",
                    R"(Such as "integer", "vec3", "actor" or "list of string", or a list of names to choose from)"}}},
              {"doc", Map{{"type", "string"}}},
              {"min", number},
              {"max", number},
              {"was", typed("string", "The field's former name")},
              {"published", flag},
              {"replicated", flag}})}};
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
            {"$schema", typed("string", "Where an editor finds this schema")},
            {"include",
             list_of(Map{{"type", "string"}}, "Files that are merged in order, under this one")},
            {"scripts", list_of(Map{{"type", "string"}},
                                "Lua files that declare behaviours, subsystems and messages")},
            {"messages", map_of(map_of(field_declaration(), "The message's fields"),
                                "The game's own messages, by name")}};
}

class SchemaWriter {
public:
    explicit SchemaWriter(const Registry& registry)
        : registry_{registry}, scratch_{registry, {.threads = 1, .log = [](auto, auto) {}}} {}

    Value write(bool knows_all_types);

private:
    void add_type(const core::Type& type);
    void define_messages();
    void define_behaviours();
    // With `open`, a file may declare types of its own, so unknown names pass.
    Value wire(bool open);
    Value actor(bool open);
    Value scene(bool open);

    const Registry& registry_;
    World scratch_;
    FieldSchemas fields_;
    List behaviour_names_;
    List behaviour_rules_;
    Map subsystems_;
    /// Properties such as "position" and "Health.max", which an actor's object accepts as keys.
    Map actor_properties_;
    /// A pattern for how the keys that name parts begin.
    std::string part_keys_;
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
        const meta::Kind kind =
            (field.type->kind == meta::Kind::optional ? field.type->element : field.type)->kind;
        using enum meta::Kind;
        if (kind == vector || kind == quaternion || kind == color || kind == structure ||
            kind == map || kind == any) {
            const std::string prefix =
                field.well_known ? "(" + type.name + "\\.)?" : type.name + "\\.";
            const std::string own = field.name == description.entries ? "" : field.name + "\\.";
            part_keys_.append(part_keys_.empty() ? "" : "|").append(prefix).append(own);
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

void SchemaWriter::define_messages() {
    List names;
    List rules;
    for (const meta::MessageDescription* type : registry_.messages()) {
        const std::string name = core::catalog_of(scratch_).name_of(*type);
        names.push_back(choice(name, type->doc));
        Map sent;
        for (const meta::Field& field : type->fields) {
            FieldSchemas::add(
                sent, "", field,
                Map{{"anyOf", List{fields_.of(field, nullptr), schema_reference("copied_field"),
                                   schema_reference("computed_field")}}});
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
        "message_or_declared",
        Map{{"anyOf", List{schema_reference("message"), Map{{"type", "string"}}}}});
    fields_.definitions.emplace_back("wire_fields", Map{{"allOf", std::move(rules)}});
    fields_.definitions.emplace_back(
        "copied_field",
        closed_object(
            {{"$from", typed("string", "A field of the message that triggered the wire")}},
            {"$from"}));
    fields_.definitions.emplace_back(
        "computed_field",
        closed_object({{"$value", typed("string", "An expression that gives the value")}},
                      {"$value"}));
}

Value SchemaWriter::wire(bool open) {
    const Value path =
        typed("string", "The path of the actor that gets the message; by default this one");
    const Value keys = closed_object(
        {{"on", either("message", open)},
         {"when", typed("object", "Field values that the `on` message must have")},
         {"using", using_key()},
         {"if", typed("string", "An expression that must hold")},
         {"to", Map{{"anyOf", List{path, schema_reference("copied_field")}}}},
         {"after",
          Map{{"type", "number"}, {"minimum", 0}, {"description", "The delay in seconds"}}},
         {"send", either("message", open)},
         {"with", typed("object", "Fields of the message that is sent")},
         {"everywhere",
          typed("boolean",
                "Whether the wire also runs on clients for messages that the host caused")}},
        {"on"});
    // A declared message may take a known message's name, with other fields.
    return open ? keys : Map{{"allOf", List{schema_reference("wire_fields"), keys}}};
}

void SchemaWriter::define_behaviours() {
    fields_.definitions.emplace_back("behaviour_name", Map{{"anyOf", behaviour_names_}});
    fields_.definitions.emplace_back(
        "behaviour_name_or_declared",
        Map{{"anyOf", List{schema_reference("behaviour_name"), Map{{"type", "string"}}}}});
    fields_.definitions.emplace_back("behaviour_fields", Map{{"allOf", behaviour_rules_}});
    for (const bool open : {false, true}) {
        const Value name = either("behaviour_name", open);
        const Value form = Map{{"if", Map{{"type", "string"}}},
                               {"then", name},
                               {"else", Map{{"type", "object"},
                                            {"required", List{"type"}},
                                            {"properties", Map{{"type", name}}}}}};
        fields_.definitions.emplace_back(
            open ? "behaviour_or_declared" : "behaviour",
            Map{{"allOf", List{schema_reference("behaviour_fields"), form}}});
    }
}

Value SchemaWriter::actor(bool open) {
    const Value text = Map{{"type", "string"}};
    const Value behaviours = list_of(either("behaviour", open), "The actor's behaviours, in order");
    const Value binding = Map{
        {"allOf",
         List{closed_object(
                  {{"property", typed("string", R"(The property to write, such as "Label.text")")},
                   {"from",
                    typed("string", R"(The value to read, such as "/player:Health.current")")},
                   {"using", using_key()},
                   {"value",
                    typed("string", "An expression that gives the value, in place of `from`")},
                   {"format",
                    typed("string", "Formats the value as text; {} stands for the value")}},
                  {"property"}),
              any_key_of({"from", "value"})}}};

    Map keys{
        {"name", typed("string", "The actor's name, which must differ from its siblings' names")},
        {"prefab", typed("string", R"(A name under "prefabs", or a file)")},
        {"tags", list_of(text, "Labels by which broadcasts and queries select the actor")},
        {"lane", typed("string", R"(The lane that runs a root's tree. The default is "main")")},
        {"behaviours", behaviours},
        {"behaviors", Map{{"allOf", List{behaviours}}, {"doNotSuggest", true}}},
        {"children",
         list_of(either("actor", open), "Child actors, added after any inherited children")},
        {"wires", list_of(wire(open), "Pass messages on to other actors")},
        {"bindings", list_of(binding, "Copy values after loading and after each step")},
        {"overrides", map_of(either("actor", open), "Changes to inherited children, by path")},
        {"without", list_of(text, "Inherited behaviours and children to drop")}};
    for (const Map& more : {file_keys(), actor_properties_}) {
        keys.insert(keys.end(), more.begin(), more.end());
    }
    Value object = closed_object(std::move(keys));
    if (open || !part_keys_.empty()) {
        std::get<Map>(object.data())
            .emplace_back("patternProperties",
                          Map{{open ? "\\." : "^(" + part_keys_ + ").", Map{}}});
    }
    return object;
}

Value SchemaWriter::scene(bool open) {
    Map keys = file_keys();
    keys.emplace_back(
        "game", closed_object(
                    {{"id", Map{{"type", "string"},
                                {"pattern", "^[a-z0-9_-]+$"},
                                {"description", "The game's id, which names its user:// folder"}}},
                     {"record",
                      typed("boolean", "Whether each run is recorded under user://recordings")}}));
    keys.emplace_back(
        "settings",
        closed_object(
            {{"steps_per_second",
              Map{{"type", "number"}, {"minimum", 0.001}, {"maximum", 1e6}, {"default", 60}}},
             {"seed", Map{{"type", "integer"}, {"minimum", 0}, {"default", 0}}}}));
    keys.emplace_back("subsystems", open ? Map{{"type", "object"}, {"properties", subsystems_}}
                                         : closed_object(subsystems_));
    keys.emplace_back("prefabs",
                      map_of(either("actor", open), "Actor templates that can be used by name"));
    keys.emplace_back("actors", list_of(either("actor", open), "The scene's root actors"));
    return closed_object(std::move(keys));
}

Value SchemaWriter::write(bool knows_all_types) {
    for (const core::Type& type : core::catalog_of(scratch_).types()) {
        add_type(type);
    }
    define_messages();
    define_behaviours();
    for (const bool open : {false, true}) {
        const std::string ending = open ? "_or_declared" : "";
        fields_.definitions.emplace_back("actor" + ending, actor(open));
        fields_.definitions.emplace_back("scene" + ending, scene(open));
    }
    // A file with none of a scene's own keys holds one actor, or is still empty.
    const auto file = [](bool open) {
        return Map{{"if", any_key_of({"game", "settings", "subsystems", "prefabs", "actors"})},
                   {"then", either("scene", open)},
                   {"else", Map{{"anyOf", List{either("scene", open), either("actor", open)}}}}};
    };
    return Map{{"$schema", "http://json-schema.org/draft-07/schema#"},
               {"title", "A Troupe scene or prefab"},
               {"allowComments", true},
               {"allowTrailingCommas", true},
               {"if", any_key_of({"include", "messages", "scripts"})},
               {"then", file(!knows_all_types)},
               {"else", file(false)},
               {"definitions", fields_.definitions}};
}

}  // namespace

Registry types_of_scene(const Registry& registry, const std::string& file) {
    TrialWorld world{registry, {}};
    Load load{world};
    read_types_of(load, file, place_of_file(file));
    // Prefabs may declare more. A fault in an actor does not matter here.
    read_scene(load, file);
    return ext::registry_of(world);
}

std::string scene_schema(const Registry& registry, bool knows_all_types) {
    std::string text;
    append_json(text, SchemaWriter{registry}.write(knows_all_types));
    return text + '\n';
}

}  // namespace troupe::scene
