#include "script/game.hpp"

#include <troupe/scene/world_control.hpp>

namespace troupe::test {

namespace {

const Files game_files{
    {"common/base.json",
     R"({"game": {"id": "sky-key"}, "settings": {"seed": 3, "steps_per_second": 30},
        "subsystems": {"input": {"dead_zone": 0.5, "actions": {"jump": ["space"], "fire": ["f"]}}},
        "messages": {"DoorOpened": {"angle": 0, "by": {"type": "actor"}}}, "scripts": ["overheat.lua"],
        "prefabs": {"gun": {"prefab": "gun.json"}, "coin": {"tags": ["old"]}, "purse": {"children": [{"name": "coin", "prefab": "coin"}]}}})"},
    {"common/more.json", R"({"include": ["base.json"], "settings": {"steps_per_second": 20}})"},
    {"common/gun.json", R"({"behaviours": ["Overheat"]})"},
    {"common/overheat.lua", text_of_file("overheat.lua")},
    {"two.json",
     R"({"include": ["common/base.json"], "messages": {"Won": {}}, "actors": [{"name": "second", "prefab": "gun", "wires": [{"on": "Won", "send": "Destroy"}]}]})"}};

const std::string first_level = R"({"include": ["common/more.json", "common/base.json"],
    "subsystems": {"input": {"actions": {"fire": ["g"]}}}, "prefabs": {"coin": {"tags": ["new"]}},
    "actors": [{"name": "gun", "prefab": "gun"}, {"name": "purse", "prefab": "purse"}]})";

TEST_CASE("included files merge in order, key by key, and the including file wins") {
    Play play{first_level, with_scripts(), game_files};
    CHECK(play.world.steps_per_second() == 20);
    CHECK(play.at("@input").value("dead_zone") == Value{0.5});
    CHECK(play.at("@input").value("actions") ==
          Value{Value::Map{{"fire", Value::List{"g"}}, {"jump", Value::List{"space"}}}});
    CHECK(play.at("/gun").has("Overheat"));
    CHECK(play.at("/purse/coin").tags() == std::vector<std::string>{"new"});
    CHECK_SAYS(user_file(play.world, "user://"), "sky-key");
    CHECK(play.world.message("DoorOpened", Value::Map{{"angle", 0.5}}).value("angle") ==
          Value{0.5});
    CHECK(play.log == "");
}

TEST_CASE("a save brings the types and prefabs of included files, and gets the current scripts") {
    Play play{first_level, with_scripts(), game_files};
    play.write("common/overheat.lua",
               text_of_file("overheat.lua") + R"(troupe.message("Patched"))");
    Resumed resumed{play};
    CHECK(resumed.world.hash() == play.world.hash());
    CHECK(resumed.world.spawn(load_prefab(resumed.world, "gun")).has("Overheat"));
    CHECK(resumed.world.spawn(load_prefab(resumed.world, "purse")).find("coin").has_tag("new"));
    CHECK(resumed.world.message("Patched").type() != nullptr);
    std::filesystem::remove(play.path() / "common/overheat.lua");
    World third{with_scripts()};
    CHECK_THROWS_WITH(load_game(third, (play.path() / "slot").string()),
                      doctest::Contains("overheat.lua"));
}

TEST_CASE("a later level adds its own types") {
    Play play{first_level, with_scripts(), game_files};
    play.at("@world").send(
        play.world.message("LoadScene", Value::Map{{"file", (play.path() / "two.json").string()}}));
    play.steps(1);
    Resumed resumed{play};
    resumed.world.find("/second").send(resumed.world.message("Won"));
    resumed.world.step();
    CHECK_FALSE(resumed.world.find("/second"));
    CHECK(play.log == "");
}

TEST_CASE("a prefab file can bring its own script") {
    const Files files{{"gun.json", R"({"scripts": ["overheat.lua"], "behaviours": ["Overheat"]})"},
                      {"overheat.lua", text_of_file("overheat.lua")}};
    Play play{R"({"actors": [{"name": "gun", "prefab": "gun.json"}]})", with_scripts(), files};
    CHECK(Resumed{play}.world.find("/gun").has("Overheat"));
    CHECK(check_scene(with_scripts(), (play.path() / "gun.json").string()).empty());
}

TEST_CASE("a region may include what its scene has, and may not add types") {
    const std::string region =
        R"("actors": [{"name": "p", "position": [0, 0, 0]}, {"name": "r", "behaviours": [{"type": "Region", "file": "r.json", "target": "/p"}]}]})";
    Files files = game_files;
    files["r.json"] =
        R"({"include": ["common/base.json"], "actors": [{"name": "gun", "prefab": "gun"}]})";
    Play play{R"({"include": ["common/base.json"], )" + region, with_scripts(), files};
    CHECK(play.wait_for("/r/gun").has("Overheat"));
    CHECK(play.log == "");
    CHECK_SAYS(faults_in('{' + region, with_scripts(), files), "declare this in the scene too");
}

TEST_CASE("a load that has failed can be tried again once its script is mended") {
    ScratchFolder folder;
    const std::string scene =
        folder.write("scene.json", scene_with(R"({"behaviours": [{"type": "A", "rate": 1}]})", "x"))
            .string();
    folder.write("game.lua", R"(troupe.behaviour("A", { properties = { rat = 0 } }))");
    World world{with_scripts()};
    CHECK_THROWS_AS(load_scene(world, scene), SceneError);
    folder.write("game.lua", R"(troupe.behaviour("A", { properties = { rate = 0 } }))");
    load_scene(world, scene);
    CHECK(world.roots().at(0).value("A.rate") == Value{1});
}

TEST_CASE("a faulty include or message is an error at its place") {
    const auto including = [](const std::string& text) {
        return faults_in(R"({"include": ["a.json"]})", with_scripts(), {{"a.json", text}});
    };
    CHECK_SAYS(including(R"({"actors": []})"), R"(1:2: error: an included file has no "actors")");
    CHECK_SAYS(including(R"({"prefab": {}})"), R"(did you mean "prefabs"?)");
    CHECK_SAYS(including(R"({"include": ["scene.json"]})"), "would include itself");
    CHECK_SAYS(including(R"({"include": ["b.json"]})"), "b.json");
    CHECK_SAYS(including(R"({"include": "b.json"})"), "must be a list");
    CHECK_SAYS(including(R"({"messages": {"M": {"a": {"defualt": 1}}}})"),
               R"(did you mean "default"?)");
    CHECK_SAYS(including(R"({"messages": {"M": {"a": {"type": "flot"}}}})"),
               R"(there is no type "flot")");
    CHECK_SAYS(including(R"({"messages": {"M": {"a": {"default": 5, "max": 1}}}})"), "at most 1");
    CHECK_SAYS(including(R"({"messages": {"M": 1}})"), "must be an object");
}

}  // namespace

}  // namespace troupe::test
