#pragma once

#include "document/document.hpp"
#include "support/play.hpp"

#include <troupe/scene/scene.hpp>

#include <cstdlib>

namespace troupe::test {

/// A document on "scene.json", in a folder that is the user's state folder too.
struct Desk : ScratchFolder {
    explicit Desk(std::string_view bytes) : document{prepare(bytes), stock_registry()} {}

    std::string prepare(std::string_view bytes) {
        ::setenv("XDG_STATE_HOME", (path() / "state").c_str(), 1);
        return write("scene.json", bytes).string();
    }

    /// Saves, and loads the file.
    World& world() {
        document.save();
        loaded = std::make_unique<World>(
            stock_registry(), WorldOptions{.threads = 1, .log = [](Severity, std::string_view) {}});
        load_scene(*loaded, document.file());
        return *loaded;
    }

    [[nodiscard]] const std::string& text() const { return document.text(); }

    editor::Document document;
    std::unique_ptr<World> loaded;
};

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline const std::string range = R"(// The range.
{
  "troupe": 1,
  "prefabs": {
    "rifle": {
      "behaviours": [{ "type": "Weapon", "damage": 1 }, "CoolDown"],
      "children": [{ "name": "barrel", "children": [{ "name": "tip" }] }]
    }
  },
  "actors": [
    // People.
    { "name": "player", "position": [1.50, 0, -2e0], "colour": "#FF0000", // at the gate
      "behaviors": [{ "type": "Health", "max": 100.0 }],
      "wires": [{ "on": "Died", "to": "/hud", "send": "Destroy" }],
      "children": [
        { "name": "gun", "prefab": "rifle" },
        { "name": "dog", "behaviours": [{ "type": "Follow", "target": "../gun/barrel" }] }
      ] },
    { "name": "hud", "behaviours": ["Label"],
      "bindings": [{ "property": "Label.text", "from": "/player:Health.current", "format": "{}" }] },
    { "tags": ["first"] }, /* nameless */
    { "tags": ["second"], "children": [{ "name": "cat", "behaviours": ["Follow"] }] },
  ]
}
)";

}  // namespace troupe::test
