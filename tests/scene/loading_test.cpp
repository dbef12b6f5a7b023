#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

TEST_CASE_FIXTURE(Stage, "a scene makes its actors, and starts them parents first") {
    load(R"({"troupe": 1, "$schema": "schema.json", "actors": [
        {"name": "a", "tags": ["red", "big"], "behaviours": ["Ear"],
         "children": [{"name": "b", "behaviours": ["Ear", {"type": "Gun", "damage": 3}]}, {}, {}]},
        {"name": "c", "behaviours": ["Ear"]}]})");
    CHECK(diary() == Strings{"/a starts", "/a/b starts", "/c starts"});
    CHECK(world.find("/a").tags() == Strings{"big", "red"});
    CHECK(world.find("/a").children().size() == 3);
    CHECK(at<Gun>("/a/b").damage == 3);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Stage, "owners of well-known properties come first, whatever the keys' order") {
    load(actors(R"({"name": "a", "behaviours": ["Gun", "Paint"], "color": "#f00",
                    "position": [1, 2, 3]})"));
    CHECK(types("/a") == Strings{"Pose", "Paint", "Gun"});
    CHECK(at<Pose>("/a").position == glm::vec3{1, 2, 3});
    CHECK(at<Paint>("/a").color == Color{1, 0, 0});
}

TEST_CASE_FIXTURE(Stage, "a file's values win over a need's set-up, and the rest of it stays") {
    load(actors(R"({"name": "a", "behaviours": ["Scope", {"type": "Gun", "damage": 8}]},
                   {"name": "b", "behaviours": ["Scope"], "Gun.rounds": 2})"));
    CHECK(types("/a") == Strings{"Gun", "Scope"});
    CHECK(at<Gun>("/a").damage == 8);
    CHECK(at<Gun>("/a").rounds == 1);
    CHECK(at<Gun>("/b").damage == 5);
    CHECK(at<Gun>("/b").rounds == 2);
}

TEST_CASE_FIXTURE(Stage, "fields are set in the order in which they are described") {
    load(actors(R"({"name": "a", "behaviours": [{"level": 50, "max": 60, "type": "Tank"}]})"));
    CHECK(at<Tank>("/a").level() == 50);
}

TEST_CASE_FIXTURE(Stage, "a reference can lead to an actor that is written later") {
    load(actors(R"({"name": "a", "behaviours": [{"type": "Gun", "target": "/b/c"}]},
        {"name": "b", "children": [{"name": "c", "behaviours": [{"type": "Gun", "target": ".."}]}]})"));
    CHECK(at<Gun>("/a").target.path() == "/b/c");
    CHECK(at<Gun>("/b/c").target.path() == "/b");
}

TEST_CASE_FIXTURE(Stage, "a former name, a disabled behaviour and a huge integer are all read") {
    load(actors(R"({"name": "a", "behaviours": [{"type": "Gun", "power": 4, "enabled": false},
                                                {"type": "Bag", "big": 9007199254740993}]})"));
    CHECK(at<Gun>("/a").damage == 4);
    CHECK(!at<Gun>("/a").enabled);
    CHECK(at<Bag>("/a").big == 9007199254740993);
}

TEST_CASE_FIXTURE(Stage, "settings reach the world, and a subsystem before it starts") {
    load(R"({"settings": {"steps_per_second": 90, "seed": 7}, "actors": [{"name": "a"}],
             "subsystems": {"diary": {"wind": 3, "owner": "/a"}}})");
    CHECK(world.steps_per_second() == 90);
    CHECK(world.random()() == World{cast(), {.seed = 7}}.random()());
    CHECK(world.subsystem<Diary>().wind_at_start == 3);
    CHECK(world.subsystem<Diary>().owner.path() == "/a");
}

TEST_CASE_FIXTURE(Stage, "a scene that fails while it is built leaves the world as it was") {
    load(actors(R"({"name": "old", "behaviours": ["Ear"]})"));
    const std::string before = dump();
    CHECK(refusal(R"({"settings": {"steps_per_second": 90, "seed": 3}, "prefabs": {"p": {}},
"subsystems": {"diary": {"wind": 3}}, "actors": [{"name": "new", "behaviours": ["Ear",
{"type": "Tank", "level": 11}]}]})") == "3:27 the tank would overflow");
    CHECK(dump() == before);
    CHECK(diary() == Strings{"/old starts"});
    CHECK(world.steps_per_second() == 60);
    CHECK_THROWS_AS(std::ignore = load_prefab(world, "p"), SceneError);
}

TEST_CASE_FIXTURE(Stage, "a second scene cannot take the name of a root that is there") {
    load(actors(R"({"name": "a"})"));
    CHECK(refusal(actors(R"({"name": "a"})")) == R"(1:13 the world already has an actor "/a")");
}

TEST_CASE_FIXTURE(Stage, "an asset path starts from the file that holds it") {
    const std::string sound = write("parts/sounds/bang.wav", "");
    write("parts/gun.json", R"({"behaviours": [{"type": "Bag", "file": "sounds/bang.wav"}]})");
    load(actors(R"({"name": "a", "prefab": "parts/gun.json"})"));
    CHECK(at<Bag>("/a").file.path == std::filesystem::canonical(sound).string());
}

TEST_CASE_FIXTURE(Stage, "a path with other capitals and backslashes loads with a warning") {
    write("модели/crate.obj", "");
    const std::string scene =
        actors(R"({"name": "a", "behaviours": [{"type": "Bag", "file": "модели\\Crate.OBJ"}]})");
    SUBCASE("if one file matches") {
        load(scene);
        CHECK(at<Bag>("/a").file.path.ends_with("/модели/crate.obj"));
        REQUIRE(log.size() == 1);
        CHECK(log[0].c_str() == Contains("scene.json:1:66: warning: "));
    }
    SUBCASE("but not if two do") {
        write("модели/CRATE.obj", "");
        CHECK(refusal(scene).c_str() == Contains(R"(could mean "CRATE.obj" or "crate.obj")"));
    }
}

TEST_CASE_FIXTURE(Stage, "many named siblings, each wired to the next, all load") {
    constexpr int count = 100'000;
    std::string list;
    for (int index = 0; index < count; ++index) {
        list += R"({"name": "a)" + std::to_string(index) +
                R"(", "wires": [{"on": "Hit", "to": "/a)" + std::to_string((index + 1) % count) +
                "\"}]},";
    }
    load(actors(list));
    CHECK(world.statistics().actors == count);
}

// A scan of the siblings for each one would run into the suite's timeout.
TEST_CASE_FIXTURE(Stage, "100,000 siblings can each be renamed, found and destroyed") {
    constexpr int count = 100'000;
    std::string list;
    for (int index = 0; index < count; ++index) {
        list += R"({"name": "a)" + std::to_string(index) + "\"},";
    }
    load(actors(R"({"name": "parent", "children": [)" + list + "]}"));
    const Actor parent = world.find("/parent");
    for (int index = 0; index < count; ++index) {
        parent.find("a" + std::to_string(index)).set_name("b" + std::to_string(index));
    }
    CHECK(world.statistics().actors == count + 1);
    for (int index = 0; index < count; ++index) {
        // 7,919 is prime, so this reaches each of them, from all over the list.
        parent.find("b" + std::to_string(index * 7'919 % count)).destroy();
    }
    CHECK(parent.children().empty());
}

TEST_CASE_FIXTURE(Stage, "checking finds faults of reading and of building in one run") {
    const std::vector<Fault> found = check_scene(cast(), write("scene.json", R"({"actors": [
{"behaviours": [{"type": "Gun", "target": "/nobody"}]},
{"behaviours": ["Gnu"]}]})"));
    REQUIRE(found.size() == 2);
    CHECK(found[0].line == 2);
    CHECK(found[1].line == 3);
    CHECK(check_scene(cast(), write("gun.json", R"({"behaviours": ["Gun"]})")).empty());
}

}  // namespace
}  // namespace troupe::test
