#include "script/game.hpp"

namespace troupe::test {

namespace {

std::string rules(const std::string& level) {
    return "troupe.behaviour('Rules', { state = { " + level +
           " = 7 } }).start = function(self) print('" + level + "', self." + level + ") end";
}

const std::string level_one =
    R"({"scripts": ["one.lua"], "messages": {"Won": {"gold": 1}}, "actors": [{"behaviours": ["Rules"]}]})";

TEST_CASE("two levels may each declare a type of one name, and a return to either gets its own") {
    Play play{level_one,
              with_scripts(),
              {{"one.lua", rules("one")},
               {"two.lua", rules("two") + " troupe.message('Won', { stars = 2 })"},
               {"two.json", R"({"scripts": ["two.lua"], "actors": [{"behaviours": ["Rules"]}]})"}}};
    const auto log_of = [&](const char* message, const char* file) {
        play.log.clear();
        play.at("@world").send(
            play.world.message(message, Value::Map{{"file", (play.path() / file).string()}}));
        play.steps(2);
        return play.log;
    };
    CHECK(log_of("SaveGame", "one.save") == "");
    for (const auto& [message, file] :
         {std::pair{"LoadScene", "scene.json"}, {"LoadGame", "one.save"}}) {
        CHECK(log_of("LoadScene", "two.json") == "two\t7.0\n");
        CHECK(play.world.message("Won").value("stars") == Value{2});
        CHECK(log_of(message, file) == "one\t7.0\n");
        CHECK(play.world.message("Won").value("gold") == Value{1});
    }
}

TEST_CASE("two files of one scene cannot declare the same type, but may share a script that does") {
    const std::string scene = R"({"scripts": ["one.lua"], "actors": [{"prefab": "part.json"}]})";
    const std::string part = R"({"scripts": ["two.lua"], "behaviours": ["Rules"]})";
    CHECK_SAYS(
        faults_in(scene, with_scripts(),
                  {{"part.json", part}, {"one.lua", rules("one")}, {"two.lua", rules("two")}}),
        "Rules is declared both in one.lua and in two.lua");
    CHECK(faults_in(scene, with_scripts(),
                    {{"part.json", part},
                     {"one.lua", "require('rules')"},
                     {"two.lua", "require('rules')"},
                     {"rules.lua", rules("one")}}) == "");
    CHECK_SAYS(faults_in(level_one, with_scripts(),
                         {{"one.lua", rules("one") + " troupe.message('Won')"}}),
               "Won is declared both in scene.json and in one.lua");
}

TEST_CASE(
    "check follows a script to the prefabs and levels that it names, with the scene's types") {
    const auto faults_with = [](const std::string& type) {
        return faults_in(
            scene_with("", "x"), with_scripts(),
            {{"game.lua",
              "troupe.behaviour('Gem').start = function(self) self.world:spawn('gem.json') end"},
             {"gem.json", R"({"behaviours": [")" + type + "\"]}"}});
    };
    CHECK(faults_with("Gem") == "");
    CHECK_SAYS(faults_with("Gemm"), R"(there is no behaviour "Gemm"; did you mean "Gem"?)");
}

TEST_CASE("a level's actors stop with their own code when a save of another level is loaded") {
    const auto leaving = [](const std::string& level) {
        return "troupe.behaviour('Rules').stop = function() print('" + level + " stops') end";
    };
    Play saved{level_one, with_scripts(), {{"one.lua", leaving("saved")}}};
    save_game(saved.world, (saved.path() / "slot").string());
    Play running{level_one, with_scripts(), {{"one.lua", leaving("running")}}};
    load_game(running.world, (saved.path() / "slot").string());
    CHECK(running.log == "running stops\n");
}

TEST_CASE("a level that declares another level's subsystem anew is refused, and the game goes on") {
    const std::string scene = R"({"scripts": ["one.lua"], "actors": [{"name": "exit", "wires": [
        {"on": "Fire", "to": "@world", "send": "LoadScene", "with": {"file": "two.json"}}]}]})";
    const Files files{{"one.lua", "troupe.subsystem('score')"},
                      {"two.lua", "troupe.subsystem('score')"},
                      {"two.json", R"({"scripts": ["two.lua"]})"}};
    CHECK_SAYS(faults_in(scene, with_scripts(), files), "a subsystem outlasts a level");
    Play play{scene, with_scripts(), files};
    play.at("/exit").send(play.world.message("Fire"));
    play.steps(2);
    CHECK_SAYS(play.log, "score is declared both in one.lua and in two.lua");
    CHECK(play.world.find("/exit").alive());
}

}  // namespace

}  // namespace troupe::test
