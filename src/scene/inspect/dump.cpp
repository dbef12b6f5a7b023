#include <troupe/scene/dump.hpp>

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "replay/recorder.hpp"
#include "scene/json.hpp"

#include <fmt/core.h>

#include <ostream>

namespace troupe {
namespace {

using namespace scene;

void append_entry(std::string& out, std::string_view key, const Value& value) {
    out += ", ";
    append_json_text(out, key);
    out += ": ";
    append_json(out, value);
}

void append_additions(std::string& out, const std::vector<Subsystem*>& subsystems, Actor actor) {
    Value::Map entries;
    for (Subsystem* subsystem : subsystems) {
        subsystem->dump(actor, entries);
    }
    for (const auto& [key, value] : entries) {
        append_entry(out, key, value);
    }
}

Value::Map fields_of(const Behaviour& behaviour) {
    Value::Map fields;
    if (!behaviour.enabled) {
        fields.emplace_back("enabled", false);
    }
    for (const meta::Field& field : ext::type_of(behaviour).fields) {
        fields.emplace_back(field.name, ext::read_field(field, &behaviour));
    }
    return fields;
}

void append_subsystems(std::string& out, World& world) {
    out += ",\n \"subsystems\": {";
    const char* separator = "\n  ";
    for (const core::Type& type : core::catalog_of(world).types()) {
        const Subsystem* subsystem =
            type.description->subsystem ? core::started_subsystem(world, type) : nullptr;
        if (subsystem != nullptr && !type.description->fields.empty()) {
            out += std::exchange(separator, ",\n  ");
            append_json_text(out, type.name);
            out += ": ";
            append_json(out, fields_of(*subsystem));
        }
    }
    out += '}';
}

void append_behaviours(std::string& out, Actor actor) {
    out += R"(, "behaviours": [)";
    const core::Table& table = core::table_of(actor);
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        const core::Type& type = *table.types[place];
        const Behaviour& behaviour = ext::behaviour_at(actor, place);
        out += place == 0 ? R"({"type": )" : R"(, {"type": )";
        append_json_text(out, type.name);
        for (const auto& [name, value] : fields_of(behaviour)) {
            append_entry(out, name, value);
        }
        out += '}';
    }
    out += ']';
}

void append_actor(std::string& out, const std::vector<Subsystem*>& subsystems, Actor actor,
                  std::string_view path) {
    out += R"({"path": )";
    append_json_text(out, path);
    if (const std::vector<std::string> tags = actor.tags(); !tags.empty()) {
        append_entry(out, "tags", tags);
    }
    append_additions(out, subsystems, actor);
    append_behaviours(out, actor);
    out += '}';
}

}  // namespace

void write_dump(World& world, std::ostream& out) {
    std::string text =
        fmt::format(R"({{"step": {}, "hash": "{}")", world.steps(), hash_text(world.hash()));
    std::vector<Subsystem*> subsystems;
    for (const core::Type* type : core::catalog_of(world).subsystems()) {
        if (type->description->dumps || core::started_subsystem(world, *type) != nullptr) {
            subsystems.push_back(&core::start_subsystem(world, *type));
        }
    }
    append_additions(text, subsystems, {});
    append_subsystems(text, world);
    out << text << ",\n \"actors\": [";

    // Each actor is paired with the length of its parent's path.
    std::vector<std::pair<Actor, std::size_t>> waiting;
    std::string path;
    const auto queue = [&](const std::vector<Actor>& actors) {
        for (std::size_t left = actors.size(); left-- > 0;) {
            waiting.emplace_back(actors[left], path.size());
        }
    };
    queue(world.roots());
    const char* separator = "\n  ";
    while (!waiting.empty()) {
        const auto [actor, above] = waiting.back();
        waiting.pop_back();
        path.resize(above);
        path.append("/").append(actor.name());
        text = std::exchange(separator, ",\n  ");
        append_actor(text, subsystems, actor, path);
        out << text;
        queue(actor.children());
    }
    out << "\n]}\n";
}

}  // namespace troupe
