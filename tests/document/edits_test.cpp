#include "document/desk.hpp"

namespace troupe::test {
namespace {

using editor::Link;
using Texts = std::vector<std::string>;

TEST_CASE("one changed value changes its own characters and no others") {
    Desk desk{range};
    desk.document.contents().set("/player", "position", glm::vec3{1.5F, 0.1F, -2});
    CHECK(desk.text() == replaced(range, "[1.50, 0, -2e0]", "[1.50, 0.1, -2e0]"));
    desk.document.undo();
    desk.document.contents().set("/player", "color", Color{0, 0, 1});
    desk.document.contents().set("/player", "Health.max", 7);
    CHECK(desk.text() == replaced(replaced(range, "#FF0000", "#0000ff"), "100.0", "7"));
}

TEST_CASE("setting the value that is written is no step") {
    Desk desk{range};
    desk.document.contents().set("/player", "Health.max", 100);
    desk.document.contents().set("/player", "Hierarchy.position", glm::vec3{1.5F, 0, -2});
    CHECK(desk.text() == range);
    CHECK_FALSE(desk.document.undo());
}

TEST_CASE("setting a value and reverting it leaves the text as it was") {
    Desk desk{range};
    const auto round_trip = [&](const char* actor, const char* property, const Value& value) {
        desk.document.contents().set(actor, property, value);
        CHECK(desk.document.contents().value(actor, property) ==
              std::optional<Value>{std::in_place, value});
        desk.document.contents().revert(actor, property);
        CHECK(desk.text() == range);
    };
    round_trip("/hud", "Label.text", "\"é\"\n");
    round_trip("/#2", "visible", false);
    round_trip("/player/gun", "Weapon.damage", 5);
    round_trip("/player/gun/barrel/tip", "opacity", 0.5);
    round_trip("@physics", "substeps", 2);
    round_trip("settings", "seed", 7);
}

TEST_CASE("rotations are written in degrees, and an even scale as one number") {
    Desk desk{range};
    desk.document.contents().set("/hud", "rotation",
                                 Value{Value::List{10, -120, 30}}.as<glm::quat>());
    desk.document.contents().set("/hud", "scale", glm::vec3{2});
    CHECK_SAYS(desk.text(), R"({ "name": "hud", "rotation": [10, -120, 30], "scale": 2, "beh)");
}

TEST_CASE("a scene that is built from nothing reads as if it were written by hand") {
    Desk desk{""};
    const std::string gun = desk.document.actors().add_actor("", "gun");
    desk.document.contents().add_behaviour(gun, "CoolDown");
    desk.document.contents().set(gun, "CoolDown.seconds", 0.25F);
    desk.document.contents().set(gun, "position", glm::vec3{0, 1, 0});
    desk.document.contents().add_link(gun, Link::wire,
                                      Value::Map{{"on", "Fired"}, {"send", "Destroy"}});
    desk.document.actors().add_actor(gun, "sight");
    CHECK(desk.document.actors().add_actor("", "gun") == "/gun-2");
    CHECK(desk.text() == R"({
  "troupe": 1,
  "actors": [
    { "name": "gun", "position": [0, 1, 0],
      "behaviours": [{ "type": "CoolDown", "seconds": 0.25 }],
      "wires": [{ "on": "Fired", "send": "Destroy" }],
      "children": [
        { "name": "sight" }
      ] },
    { "name": "gun-2" }
  ]
}
)");
}

TEST_CASE("new text follows the file's style") {
    const auto with_actor = [](std::string_view text) {
        Desk desk{text};
        desk.document.contents().set(desk.document.actors().add_actor("", "b"), "position",
                                     glm::vec3{1, 2, 3});
        return desk.text();
    };
    CHECK(with_actor(R"({"actors":[{"name":"a"}]})") ==
          R"({"actors":[{"name":"a"},{"name":"b","position":[1,2,3]}]})");
    CHECK(with_actor("{\r\n\t\"actors\": [\r\n\t\t{\"name\": \"a\"},\r\n\t]\r\n}") ==
          "{\r\n\t\"actors\": [\r\n\t\t{\"name\": \"a\"},\r\n"
          "\t\t{\"name\": \"b\", \"position\": [1, 2, 3]},\r\n\t]\r\n}");
    CHECK(with_actor("{\n \"actors\": [\n  {\n   \"name\": \"a\"\n  } // one\n ]\n}") ==
          "{\n \"actors\": [\n  {\n   \"name\": \"a\"\n  }, // one\n"
          "  {\n   \"name\": \"b\",\n   \"position\": [1, 2, 3]\n  }\n ]\n}");
}

TEST_CASE("paths in wires, bindings and fields follow a renamed actor") {
    Desk desk{range};
    desk.document.actors().rename("/hud", "panel");
    desk.document.actors().rename("/player/gun", "arm");
    CHECK(desk.document.actors().rename("/player", "hero") == "/hero");
    CHECK(desk.text() ==
          replaced(replaced(replaced(range, "hud", "panel"), "gun", "arm"), "player", "hero"));
}

TEST_CASE("overrides, the fields of messages and a missing module's paths follow too") {
    const std::string text = R"({"actors": [
      {"name": "a", "overrides": {"old": {"visible": false}}, "children": [{"name": "old"}]},
      {"Follow.target": "/a/old", "behaviours": [{"type": "Alien", "at": ["/a/old"], "n": 1.0}],
       "wires": [{"on": "Died", "send": "SetParent", "with": {"parent": "../a/old"}},
         {"on": "Died", "send": "Set", "with": {"property": "Follow.target", "value": "/a/old"}}]}]})";
    Desk desk{text};
    desk.document.actors().rename("/a/old", "new");
    CHECK(desk.text() == replaced(text, "old", "new"));
}

TEST_CASE("a moved actor takes its comments along, and paths to and from it stay true") {
    Desk desk{range};
    CHECK(desk.document.actors().move({"/player"}, "/hud") == Texts{"/hud/player"});
    CHECK_SAYS(desk.text(), "      \"children\": [\n        // People.\n        { \"name\": \"pl");
    CHECK_SAYS(desk.text(), "// at the gate\n          \"behaviors\"");
    CHECK_SAYS(desk.text(), "/hud/player:Health.current");
    const std::string dog = desk.document.actors().move({"/hud/player/dog"}, "", "/hud").front();
    World& world = desk.world();
    CHECK(world.roots().front().path() == "/dog");
    CHECK(world.find(dog).value("Follow.target").text() == "/hud/player/gun/barrel");
}

TEST_CASE("actors that move together keep their order, and get names that differ") {
    Desk desk{range};
    desk.document.actors().add_actor("/hud", "dog");
    const Texts moved =
        desk.document.actors().move({"/hud/dog", "/player/dog", "/#1", "/player/gun"}, "", "/hud");
    CHECK(moved == Texts{"/dog", "/dog-2", "/#1", "/gun"});
    CHECK(desk.document.actors().children("") ==
          Texts{"player", "dog", "dog-2", "#1", "gun", "hud", "#2"});
    CHECK_SAYS(desk.text(), R"("target": "../gun/barrel")");
    CHECK(desk.world().find("/player").children().empty());
}

TEST_CASE("an unnamed actor gets a name only when a path must go through it") {
    Desk desk{range};
    CHECK(desk.document.actors().children("") == Texts{"player", "hud", "#1", "#2"});
    CHECK(desk.document.actors().move({"/#1"}, "/#2") == Texts{"/#1/#1"});
    CHECK(desk.document.actors().move({"/hud"}, "/#1") == Texts{"/actor/hud"});
    CHECK(desk.document.actors().reference("/player", "/actor/#1").written == "/actor/actor");
    CHECK(desk.world().find("/actor/actor").has_tag("first"));
}

TEST_CASE("an instance that has its prefab's name is found by it") {
    Desk desk{
        R"({"actors": [{"prefab": "a.json"}, {"prefab": "a.json"}, {"Follow.target": "/ant"}]})"};
    desk.write("a.json", R"({"name": "ant"})");
    CHECK(desk.document.actors().children("") == Texts{"ant", "#1", "#2"});
    desk.document.actors().rename("/ant", "bee");
    CHECK_SAYS(desk.text(), R"("Follow.target": "/bee")");
}

TEST_CASE("an offset in the text and a path lead to each other") {
    Desk desk{range};
    const std::size_t offset = range.find(R"({ "name": "cat")");
    CHECK(desk.document.actors().path_at(offset) == "/#2/cat");
    CHECK(desk.document.actors().offset_of("/#2/cat") == offset);
}

TEST_CASE("deleting an actor takes what led to it, and leaves the comments above it") {
    Desk desk{range};
    desk.document.actors().remove_actors({"/player/gun"});
    CHECK_SAYS(desk.text(), R"("target": null)");
    desk.document.actors().remove_actors({"/player", "/#1", "/player/dog", "/#2"});
    CHECK_SAYS(desk.text(),
               "[\n    // People.\n    { \"name\": \"hud\", \"behaviours\": "
               "[\"Label\"] },\n  ]");
}

TEST_CASE("a duplicate's paths lead to its own parts") {
    Desk desk{range};
    desk.document.contents().set("/player/dog", "Follow.target", "/player/gun");
    CHECK(desk.document.actors().duplicate({"/player", "/player/dog"}) == Texts{"/player-2"});
    CHECK(desk.document.actors().duplicate({"/player-2", "/#1", "/#2", "/player"}) ==
          Texts{"/player-3", "/actor", "/actor-2", "/player-4"});
    World& world = desk.world();
    CHECK(world.find("/player-3/dog").value("Follow.target").text() == "/player-3/gun");
    CHECK(world.find("/player/dog").value("Follow.target").text() == "/player/gun");
}

TEST_CASE("changes to what is inherited become overrides and withouts") {
    Desk desk{range};
    desk.document.contents().set("/player/gun/barrel/tip", "visible", false);
    desk.document.actors().add_actor("/player/gun/barrel", "scope");
    desk.document.contents().add_tag("/player/gun/barrel/scope", "glass");
    desk.document.contents().remove_behaviour("/player/gun", "CoolDown", true);
    CHECK(desk.world().find("/player/gun/barrel/tip").value("visible") == false);
    CHECK(desk.world().find("/player/gun/barrel/scope").has_tag("glass"));
    desk.document.actors().remove_actors({"/player/gun/barrel/tip"});
    CHECK(desk.document.contents().dropped("/player/gun") == Texts{"CoolDown", "barrel/tip"});
    CHECK_FALSE(desk.world().find("/player/gun/barrel/tip"));
    desk.document.contents().restore("/player/gun", "barrel/tip");
    CHECK(desk.world().find("/player/gun/barrel/tip"));
}

TEST_CASE("an instance's value stays while its prefab's passes through it") {
    Desk desk{range};
    const std::string plain = desk.document.actors().place("", "rifle");
    desk.document.contents().set("/player/gun", "Weapon.damage", 5);
    for (const int damage : {1, 5, 1}) {
        desk.document.contents().set("/:rifle", "Weapon.damage", damage);
        CHECK(desk.world().find(plain).value("Weapon.damage") == damage);
        CHECK(desk.world().find("/player/gun").value("Weapon.damage") == 5);
    }
    CHECK_SAYS(desk.text(), R"({ "name": "rifle", "prefab": "rifle" })");
}

TEST_CASE("behaviours are reordered, and a removed one's need stays if it has values") {
    Desk desk{R"({"actors": [{"name": "a", "behaviours": ["Health", "CoolDown", "Alien"]}]})"};
    desk.document.contents().move_behaviour("/a", "Health", 2);
    CHECK_SAYS(desk.text(), R"(["CoolDown", "Alien", "Health"])");
    desk.document.contents().set("/a", "Weapon.damage", 3);
    desk.document.contents().remove_behaviour("/a", "CoolDown");
    CHECK(desk.document.contents().behaviours("/a") == Texts{"Alien", "Health", "Weapon"});
    desk.document.contents().remove_behaviour("/a", "Weapon");
    CHECK(desk.text() == R"({"actors": [{"name": "a", "behaviours": ["Alien", "Health"]}]})");
}

TEST_CASE("wires are changed and removed in place") {
    Desk desk{range};
    desk.document.contents().set_link("/player", Link::wire, 0,
                                      Value::Map{{"send", "Fire"}, {"to", "/hud"}, {"on", "Died"}});
    CHECK(desk.text() == replaced(range, "Destroy", "Fire"));
    desk.document.contents().add_link(
        "/hud", Link::wire, desk.document.contents().links("/player", Link::wire).front());
    desk.document.contents().remove_link("/hud", Link::wire, 0);
    CHECK(desk.text() == replaced(range, "Destroy", "Fire"));
}

TEST_CASE("a prefab made from actors works wherever it is placed") {
    Desk desk{range};
    desk.document.contents().set("/player/dog", "Follow.target", "/player/gun");
    CHECK(desk.document.actors().make_prefab({"/player"}, "hero") == "/player");
    CHECK_SAYS(desk.text(),
               R"({ "name": "player", "prefab": "hero", "position": [1.50, 0, -2e0] })");
    const std::string other = desk.document.actors().place("/hud", "hero");
    CHECK(desk.world().find(other + "/dog").value("Follow.target").text() == other + "/gun");
    CHECK(desk.document.actors().make_prefab({"/#1", "/#2"}, "pair") == "/pair");
    CHECK(desk.world().find("/pair").children().size() == 2);
}

TEST_CASE("a prefab file is edited like a scene, and files are written relative to it") {
    Desk desk{R"({ "behaviours": ["Spawner"] })"};
    const std::string ball = desk.write("parts/ball.json", R"({"scale": 2})").string();
    CHECK(desk.document.actors().is_prefab());
    desk.document.contents().set("/scene", "Spawner.prefab", ball);
    CHECK(desk.document.actors().place("/scene", ball) == "/scene/ball");
    CHECK(desk.document.actors().reference("/scene/ball", "/scene").written == "..");
    CHECK(desk.document.contents().value("/scene", "Spawner.prefab")->text() == "parts/ball.json");
    CHECK(desk.document.actors().prefab_of("/scene/ball") == "parts/ball.json");
    CHECK(desk.world().find("/scene/ball"));
    CHECK_THROWS_AS(desk.document.actors().add_actor(""), Error);
    CHECK_THROWS_AS(desk.document.actors().remove_actors({"/scene"}), Error);
}

TEST_CASE("the editor reads prefabs and spellings as the loader does") {
    Desk desk{
        R"({"actors": [{"prefab": "Parts\\lamp.jsonc", "Health.mix": 1, "colour": "#fff"}]})"};
    desk.write("parts/lamp.jsonc", R"({"prefab": "base.json"})");
    desk.write("parts/base.json", R"({"name": "bulb"})");
    CHECK(desk.document.actors().children("") == Texts{"bulb"});
    CHECK(desk.document.contents().value("/bulb", "color").has_value());
    CHECK_FALSE(desk.document.contents().value("/bulb", "Health.max").has_value());
    CHECK_FALSE(Desk{R"({"actros": []})"}.document.actors().is_prefab());
    CHECK(Desk{R"({"colour": "#fff"})"}.document.actors().is_prefab());
}

TEST_CASE("a refused edit changes nothing") {
    Desk desk{range};
    editor::Document& document = desk.document;
    CHECK_THROWS_AS(document.actors().rename("/hud", "player"), Error);
    CHECK_THROWS_AS(document.actors().rename("/hud", "a/b"), Error);
    CHECK_THROWS_AS(document.actors().rename("/player/gun/barrel", "tube"), Error);
    CHECK_THROWS_AS(document.actors().move({"/player"}, "/player/gun"), Error);
    CHECK_THROWS_AS(document.contents().set("/nobody", "visible", true), Error);
    CHECK_THROWS_AS(document.contents().set("/hud", "positon", 1), Error);
    CHECK_THROWS_AS(document.contents().set("/hud", "opacity", NAN), Error);
    CHECK_THROWS_AS(document.contents().add_behaviour("/hud", "Label"), Error);
    CHECK_THROWS_AS(document.edit("Two",
                                  [&] {
                                      document.actors().add_actor("");
                                      document.contents().remove_link("/hud", Link::wire, 0);
                                  }),
                    Error);
    document.check_with([](const std::string&) { throw Error{"no"}; });
    CHECK_THROWS_AS(document.actors().add_actor(""), Error);
    CHECK(desk.text() == range);
    CHECK(document.actors().children("").size() == 4);
    CHECK_FALSE(document.undo());
}

TEST_CASE("a drag is one step, and a cancelled one is none") {
    Desk desk{range};
    const auto drag = [&] {
        desk.document.begin_gesture();
        for (const int height : {1, 2, 3}) {
            desk.document.contents().set("/hud", "position", glm::vec3{0, height, 0});
        }
    };
    drag();
    desk.document.end_gesture();
    CHECK(desk.document.undo_label() == "Set position");
    desk.document.undo();
    CHECK(desk.text() == range);
    drag();
    desk.document.cancel_gesture();
    CHECK(desk.text() == range);
    CHECK(desk.document.redo());
    CHECK_SAYS(desk.text(), "[0, 3, 0]");
}

TEST_CASE("a text that is cut short anywhere is refused, and stays") {
    for (std::size_t size = 1; size < range.size() - 2; size += 13) {
        Desk desk{range.substr(0, size)};
        CHECK(desk.document.actors().children("").empty());
        CHECK_THROWS_AS(desk.document.actors().add_actor(""), Error);
    }
}

}  // namespace
}  // namespace troupe::test
