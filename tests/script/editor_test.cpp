#include "document/types.hpp"
#include "editor/opened.hpp"
#include "script/game.hpp"

#include <chrono>
#include <thread>

namespace troupe::test {

namespace {

const std::string workshop = R"({"prefabs": {}, "actors": [
  {"name": "pump", "behaviours": [{"type": "Variables", "values": {"bar": 6, "flow": 1}}], "Variables.bar": 5},
  {"name": "door",
   "behaviours": [{"type": "StateMachine", "states": ["a", "b"], "transitions": [{"to": "b", "using": {"p": "../pump:Variables.bar"}, "if": "p > 9"}]}],
   "wires": [{"on": "Destroyed", "using": {"p": "/pump:Variables.bar", "q": "/pump:Variables.flow"}, "if": "p > q", "to": {"$from": "actor"}, "send": "Destroy"},
             {"on": "Fire", "to": "/pump", "send": "Set", "with": {"property": "Variables.bar", "value": {"$value": "1 + 1"}}}],
   "bindings": [{"property": "position.y", "using": {"p": "/pump:Variables.bar"}, "value": "p / 2"}]}]})";

std::size_t times_in(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST_CASE("renaming an actor or a variable rewrites the addresses that name it") {
    Opened opened{workshop, with_scripts()};
    REQUIRE(opened.session.edit(
        [](editor::Document& document) { document.actors().rename("/pump", "boiler"); }));
    CHECK(times_in(opened.session.document().text(), "pump") == 0);
    CHECK(times_in(opened.session.document().text(), "/boiler:") == 4);
    REQUIRE(opened.set("/boiler", "Variables.values", Value::Map{{"pressure", 6}, {"flow", 1}}));
    CHECK(times_in(opened.session.document().text(), "Variables.pressure") == 5);
    CHECK(opened.place("/door").y == 2.5F);
}

TEST_CASE("deleting an actor removes the wires, bindings and transitions that use it") {
    Opened opened{workshop, with_scripts()};
    const auto warned = opened.session.document().actors().references_into({"/pump"});
    for (const char* what :
         {"the transition to b in /door", "the wire or transition on Destroyed in /door",
          "the binding of position.y in /door"}) {
        CHECK(std::ranges::count(warned, what) > 0);
    }
    REQUIRE(opened.session.edit(
        [](editor::Document& document) { document.actors().remove_actors({"/pump"}); }));
    CHECK(times_in(opened.session.document().text(), "using") == 0);
    CHECK(opened.session.faults().empty());
}

TEST_CASE(
    "the editor knows a scene's scripted types and included prefabs, and follows an edit to a "
    "script") {
    ScratchFolder files;
    files.write("game.lua", R"(troupe.behaviour("Glow", { properties = { power = 1 } }))");
    const std::string common =
        files
            .write(
                "common.json",
                R"({"scripts": ["game.lua"], "prefabs": {"lamp": {"name": "light", "behaviours": ["Glow"]}}})")
            .string();
    Opened opened{R"({"include": [")" + common + R"("], "actors": [{"prefab": "lamp"}]})",
                  with_scripts()};
    editor::Session& session = opened.session;
    REQUIRE(opened.set("/light", "Glow.power", 3));
    files.write("game.lua",
                R"(troupe.behaviour("Glow", { properties = { power = 1, reach = 20 } }))");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (session.document().types().property("Glow.reach").field == nullptr &&
           std::chrono::steady_clock::now() < deadline) {
        session.poll();
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    REQUIRE(opened.set("/light", "Glow.reach", 4));
    REQUIRE(session.start_playback() != nullptr);
    CHECK(session.shown_at("/light").value("Glow.power") == Value{3});
    CHECK(session.shown_at("/light").value("Glow.reach") == Value{4});
}

TEST_CASE("setting, reverting or removing a whole property takes the keys for its parts along") {
    Opened opened{
        R"({"actors": [{"name": "a", "position.y": 2}, {"name": "b", "position": [1, 1, 1], "position.y": 2},
        {"name": "c", "behaviours": ["Spin"], "Spin.axis.x": 1, "bindings": [{"property": "Spin.axis.z", "from": "/a:position.y"}]}]})",
        with_scripts()};
    CHECK(opened.session.document().contents().sets_part_of("/a", "position"));
    REQUIRE(opened.set("/a", "position", glm::vec3{0, 5, 0}));
    CHECK(opened.place("/a").y == 5);
    REQUIRE(opened.session.edit([](editor::Document& document) {
        document.contents().revert("/b", "position");
        document.contents().remove_behaviour("/c", "Spin");
    }));
    CHECK(opened.place("/b") == glm::vec3{0});
    CHECK(times_in(opened.session.document().text(), "position.y") == 0);
}

TEST_CASE("a rename that an included file stands in the way of names that file") {
    ScratchFolder files;
    const std::string common =
        files
            .write(
                "common.json",
                R"({"prefabs": {"gauge": {"bindings": [{"property": "position", "from": "/pump:position"}]}}})")
            .string();
    Opened opened{
        R"({"include": [")" + common +
            R"("], "actors": [{"name": "pump", "position": [1, 0, 0]}, {"prefab": "gauge"}]})",
        with_scripts()};
    CHECK_FALSE(opened.session.edit(
        [](editor::Document& document) { document.actors().rename("/pump", "boiler"); }));
    CHECK_SAYS(opened.session.status().text, "common.json:1: ");
}

TEST_CASE("a new prefab leaves the parts of its pose on the instance") {
    Opened opened{R"({"actors": [{"name": "a", "position.y": 2, "scale.x": 3}]})", with_scripts()};
    REQUIRE(opened.session.edit(
        [](editor::Document& document) { document.actors().make_prefab({"/a"}, "thing"); }));
    CHECK(opened.session.document().contents().sets_part_of("/a", "position"));
    CHECK_FALSE(opened.session.document().contents().sets_part_of("/a", "scale"));
}

TEST_CASE("the editor knows the settings that an included file gives") {
    ScratchFolder files;
    const std::string common =
        files
            .write(
                "common.json",
                R"({"settings": {"seed": 7}, "subsystems": {"input": {"actions": {"jump": ["space"]}}}})")
            .string();
    Opened opened{R"({"include": [")" + common + "\"]}", with_scripts()};
    CHECK(opened.session.scene().setting("settings", "seed").value_or(0) == Value{7});
    CHECK_FALSE(opened.session.scene().setting("settings", "steps_per_second").has_value());
    CHECK(opened.session.scene().setting("@input", "actions").value_or(0).find("jump") != nullptr);
}

TEST_CASE("an instance's variables are written only where they are its own, or are renamed") {
    const Value inherited = Value::Map{{"a", 1}, {"b", 2}};
    CHECK(editor::entries_to_write(Value::Map{{"a", 9}, {"b", 2}}, {}, inherited) ==
          Value{Value::Map{{"a", 9}}});
    CHECK(editor::entries_to_write(inherited, Value::Map{{"b", 5}}, inherited) ==
          Value{Value::Map{{"b", 2}}});
    const Value renamed = Value::Map{{"c", 1}, {"b", 2}};
    CHECK(editor::entries_to_write(renamed, {}, inherited) == renamed);
}

}  // namespace

}  // namespace troupe::test
