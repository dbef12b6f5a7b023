#pragma once

#include "document/types.hpp"
#include "json/parser.hpp"
#include "session.hpp"
#include "support/play.hpp"

#include <troupe/scene/dump.hpp>
#include <troupe/spatial/spatial.hpp>

#include <cstdlib>
#include <sstream>

namespace troupe::test {

/// What a dump says of each actor of the scene, by the actor's path in the document.
inline std::map<std::string, std::string> contents_of(editor::Session& session) {
    std::ostringstream out;
    write_dump(session.scene_world(), out);
    std::map<std::string, std::string> all;
    const Value dump = json::parse_value(out.str());
    for (const Value& actor : dump.find("actors")->as<std::vector<Value>>()) {
        Value::Map entries = editor::entries_of(actor);
        const Actor found = session.scene_world().find(entries.front().second.text());
        entries.erase(entries.begin());
        std::string& text = all[session.path_of(found)] = Value{entries}.text();
        INFO(found.path() << " is at " << session.path_of(found));
        REQUIRE(session.actor_at(session.path_of(found)) == found);
        const AuthoredActor authored = session.authored(session.path_of(found)).value();
        for (const AuthoredWire& wire : authored.wires) {
            text += ' ' + wire.on + session.path_of(wire.target);
        }
        for (const Actor child : found.children()) {
            text += ' ' + session.path_of(child);
        }
    }
    return all;
}

/// A session on "scene.json", whose copies of unsaved work stay in the scratch folder.
struct Opened : ScratchFolder {
    explicit Opened(std::string_view scene, const Registry& registry = stock_registry())
        : session{registry, prepare(scene)} {}

    glm::vec3 place(const std::string& actor) {
        REQUIRE(session.shown_at(actor));
        return session.shown().subsystem<Spatial>().world_matrix(session.shown_at(actor))[3];
    }

    bool set(const std::string& actor, const std::string& property, const Value& value) {
        return session.edit(
            [&](editor::Document& document) { document.contents().set(actor, property, value); });
    }

    editor::Session session;

private:
    std::string prepare(std::string_view scene) {
        setenv("XDG_STATE_HOME", (path() / "state").c_str(), 1);
        return write("scene.json", scene).string();
    }
};

}  // namespace troupe::test
