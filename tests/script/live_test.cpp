#include "script/game.hpp"

#include <troupe/scene/live_scene.hpp>

#include <chrono>
#include <thread>

namespace troupe::test {

namespace {

struct Edited : ScratchFolder {
    Edited(const std::string& text, const Files& files) {
        for (const auto& [name, content] : files) {
            write(name, content);
        }
        scene.emplace(world, write("scene.json", text).string());
    }

    bool edit(const std::string& name, const std::string& text) {
        write(name, text);
        return scene->reload();
    }

    Value value(const char* path, const char* property) { return world.find(path).value(property); }

    World world{with_scripts(), {.threads = 1, .log = [](Severity, std::string_view) {}}};
    std::optional<LiveScene> scene;
};

std::string counting(const std::string& declaration, const std::string& update) {
    return "local T = troupe.behaviour('T', { " + declaration + " }) function T:update() " +
           update + " end";
}

TEST_CASE("an edited script keeps its fields' values, also when fields are added or renamed") {
    Edited game{
        scene_with(
            R"({"name": "it", "behaviours": [{"type": "T", "rate": 2}]}, {"name": "copy", "bindings": [{"property": "position.x", "from": "/it:T.n"}]})",
            "x"),
        {{"game.lua", counting("properties = { rate = 1 }, state = { n = 0 }",
                               "self.n = self.n + self.rate")}}};
    const Actor it = game.world.find("/it");
    game.world.step();
    it.set("T.rate", 3);
    REQUIRE(
        game.edit("game.lua",
                  counting("needs = { 'Health' }, properties = { speed = { default = 1, was = "
                           "'rate' } }, state = { extra = 10, total = { default = 0, was = 'n' } }",
                           "self.total = self.total + self.speed + self.extra")));
    game.world.step();
    CHECK(it.value("T.total") == Value{2 + 3 + 10});
    CHECK(game.value("/copy", "position.x") == Value{15});
    CHECK(it.has("Health"));
    CHECK(game.scene->faults().empty());
}

TEST_CASE("a broken edit leaves the old code running, until the next edit mends it") {
    const std::string fields = "properties = { rate = 1 }, state = { n = 0 }";
    Edited game{scene_with(R"({"name": "it", "behaviours": [{"type": "T", "rate": 1}]})", "x"),
                {{"game.lua", counting(fields, "self.n = self.n + 1")}}};
    for (const std::string& broken :
         {counting(fields, "self.n = = 5"), counting("state = { n = 0 }", "self.n = 100"),
          counting(fields, "") + " error('no')"}) {
        CHECK_FALSE(game.edit("game.lua", broken));
        CHECK(game.scene->faults().at(0).line == 1);
        game.world.step();
    }
    CHECK(game.value("/it", "T.n") == Value{3});
    REQUIRE(game.edit("game.lua", counting(fields, "error('at run time')")));
    game.world.step();
    CHECK(game.value("/it", "T.enabled") == Value{false});
    REQUIRE(game.edit("game.lua", counting(fields, "self.n = self.n + 10")));
    game.world.step();
    CHECK(game.value("/it", "T.n") == Value{13});
}

TEST_CASE("a new default reaches the properties that neither the scene nor the game has set") {
    Edited game{
        scene_with(
            R"({"name": "plain", "behaviours": ["T"]}, {"name": "given", "behaviours": [{"type": "T", "rate": 1}]}, {"name": "changed", "behaviours": ["T"]})",
            "x"),
        {{"game.lua", counting("properties = { rate = 1 }, state = { n = 0 }", "")}}};
    game.world.find("/changed").set("T.rate", 7);
    REQUIRE(game.edit("game.lua", counting("properties = { rate = 2 }, state = { n = 5 }", "")));
    CHECK(game.value("/plain", "T.rate") == Value{2});
    CHECK(game.value("/plain", "T.n") == Value{0});
    CHECK(game.value("/given", "T.rate") == Value{1});
    CHECK(game.value("/changed", "T.rate") == Value{7});
    REQUIRE(game.edit("game.lua", "troupe.behaviour('U')"));
    CHECK_SAYS(game.scene->faults().at(0).message, "T is no longer declared");
}

TEST_CASE("polling notices a required script and an included file") {
    Edited game{
        R"({"include": ["common.json"], "actors": [{"name": "it", "prefab": "thing"}]})",
        {{"common.json",
          R"({"scripts": ["game.lua"], "prefabs": {"thing": {"behaviours": ["T"]}}})"},
         {"game.lua", "local n = require('number') " + counting("state = { n = 0 }", "self.n = n")},
         {"number.lua", "return 1"}}};
    const auto after_edit = [&](const char* name, const char* text) {
        game.write(name, text);
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (!game.scene->poll() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        game.world.step();
    };
    after_edit("number.lua", "return 22");
    CHECK(game.value("/it", "T.n") == Value{22});
    after_edit(
        "common.json",
        R"({"scripts": ["game.lua"], "messages": {"New": {"n": 4}}, "prefabs": {"thing": {"behaviours": ["T", "Counter"],
        "wires": [{"on": "New", "send": "Count", "with": {"amount": {"$value": "message.n + 1"}}}]}}})");
    game.world.find("/it").send(game.world.message("New"));
    game.world.step();
    CHECK(game.value("/it", "Counter.value") == Value{5});
}

TEST_CASE("an edit to an expression, or to what it uses, takes effect") {
    const auto scene = [](const std::string& source, const std::string& value) {
        return scene_with(
            R"({"name": "a", "position": [1, 0, 0]}, {"name": "b", "position": [2, 0, 0]}, {"name": "it", "behaviours": ["Counter"],
            "wires": [{"on": "Fire", "using": {"x": ")" +
                source + R"(:position.x"}, "send": "Count", "with": {"amount": {"$value": ")" +
                value + R"("}}}],
            "bindings": [{"property": "position.y", "using": {"x": ")" +
                source + R"(:position.x"}, "value": ")" + value + R"("}]})",
            "");
    };
    Edited game{scene("/a", "x"), {}};
    int total = 0;
    for (const auto& [text, expected] :
         {std::pair{scene("/a", "x * 10"), 10}, {scene("/b", "x * 10"), 20}}) {
        REQUIRE(game.edit("scene.json", text));
        game.world.find("/it").send(game.world.message("Fire"));
        game.world.step();
        CHECK(game.value("/it", "position.y") == Value{expected});
        CHECK(game.value("/it", "Counter.value") == Value{total += expected});
    }
}

TEST_CASE("variables are inherited and reloaded one by one") {
    const auto scene = [](const std::string& inherited, const std::string& own) {
        return R"({"prefabs": {"hero": {"behaviours": [{"type": "Variables", "values": {)" +
               inherited +
               R"(}}]}}, "actors": [{"name": "it", "prefab": "hero", "behaviours": [{"type": "Variables", "values": {)" +
               own + "}}]}]}";
    };
    Edited game{scene(R"("gold": 0, "speed": 1, "old": 1)", R"("speed": 2)"), {}};
    game.world.step();
    CHECK(game.value("/it", "Variables.values") ==
          Value{Value::Map{{"gold", 0}, {"old", 1}, {"speed", 2}}});
    game.world.find("/it").set("Variables.gold", 99);
    game.world.find("/it").set("Variables.speed", 50);
    REQUIRE(game.edit("scene.json", scene(R"("gold": 0, "speed": 1, "new": 4)", R"("speed": 3)")));
    CHECK(game.value("/it", "Variables.values") ==
          Value{Value::Map{{"gold", 99}, {"new", 4}, {"speed", 3}}});
}

TEST_CASE("after a save of another level has been loaded, edits reach that level") {
    const auto level = [](const std::string& script, int x) {
        return R"({"scripts": [")" + script + R"("], "actors": [{"name": "it", "position.x": )" +
               std::to_string(x) + R"(, "behaviours": ["T"]}]})";
    };
    Edited game{level("a.lua", 1),
                {{"a.lua", counting("state = { n = 0 }", "self.n = 1")},
                 {"b.json", level("b.lua", 2)},
                 {"b.lua", counting("state = { other = 0 }", "")}}};
    for (const auto& [message, file] :
         {std::pair{"SaveGame", "slot"}, {"LoadScene", "b.json"}, {"LoadGame", "slot"}}) {
        game.world.find("@world").send(
            game.world.message(message, Value::Map{{"file", (game.path() / file).string()}}));
        game.world.step();
        game.scene->reload();
    }
    REQUIRE(game.edit("a.lua", counting("state = { n = 0 }", "self.n = self.n + 10")));
    REQUIRE(game.edit("scene.json", level("a.lua", 3)));
    game.world.step();
    CHECK(game.value("/it", "T.n") == Value{11});
    CHECK(game.value("/it", "position.x") == Value{3});
}

TEST_CASE("a field that changes its type while its region is away comes back with its default") {
    const auto script = [](const std::string& old) {
        return "troupe.message('Later', { old = " + old + " }) " +
               counting("state = { n = 0, old = " + old + " }",
                        "self.n = 5 self.actor:send_after(99, 'Later')");
    };
    Edited game{
        scene_with(
            R"({"name": "p", "position": [0, 0, 0]}, {"name": "r", "behaviours": [{"type": "Region", "file": "r.json", "target": "/p"}]})",
            "x"),
        {{"game.lua", script("41")},
         {"r.json", R"({"actors": [{"name": "it", "behaviours": ["T"]}]})"}}};
    const auto walk_to = [&](float x) {
        game.world.find("/p").set("position.x", x);
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (game.world.find("/r/it").alive() != (x == 0) &&
               std::chrono::steady_clock::now() < deadline) {
            game.world.step();
        }
        game.world.advance(0.2);
    };
    walk_to(0);
    walk_to(1e5F);
    REQUIRE(game.edit("game.lua", script("'text'")));
    walk_to(0);
    CHECK(game.value("/r/it", "T.old") == Value{"text"});
    CHECK(game.world.statistics().errors == 0);
}

}  // namespace

}  // namespace troupe::test
