#pragma once

#include "session.hpp"
#include "support/play.hpp"

#include <troupe/spatial/spatial.hpp>

#include <cstdlib>

namespace troupe::test {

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
