#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

std::string with_rifle(const std::string& instance) {
    return R"({"prefabs": {"rifle": {
        "tags": ["arm"], "color": "#fff",
        "behaviours": [{"type": "Gun", "damage": 1, "rounds": 2}, {"type": "Bag", "numbers": [1, 2]}],
        "children": [{"name": "barrel", "position": [0, 0, 1], "children": [{"name": "sight"}]},
                     {"name": "strap"}]}},
        "actors": [{"name": "a", "prefab": "rifle", )" +
           instance + R"(}, {"name": "plain", "prefab": "rifle"}]})";
}

TEST_CASE_FIXTURE(Stage, "an instance overrides field by field, adds tags and replaces lists") {
    load(with_rifle(R"("tags": ["new"], "position": [1, 0, 0], "children": [{"name": "lamp"}],
        "behaviours": ["Tank", {"type": "Bag", "numbers": [3]}, {"type": "Gun", "damage": 5}])"));
    CHECK(types("/a") == Strings{"Pose", "Paint", "Gun", "Bag", "Tank"});
    CHECK(at<Gun>("/a").damage == 5);
    CHECK(at<Gun>("/a").rounds == 2);
    CHECK(at<Bag>("/a").numbers == std::vector<float>{3});
    CHECK(world.find("/a").tags() == Strings{"arm", "new"});
    CHECK(world.find("/a").children().back().name() == "lamp");
    CHECK(at<Gun>("/plain").damage == 1);
    CHECK(world.find("/plain").children().size() == 2);
}

TEST_CASE_FIXTURE(Stage, "a type that extends an inherited one takes its place and its values") {
    load(with_rifle(R"("behaviours": [{"type": "Cannon", "bore": 9, "damage": 4}])"));
    CHECK(types("/a") == Strings{"Paint", "Cannon", "Bag"});
    CHECK(at<Cannon>("/a").rounds == 2);
    CHECK(at<Cannon>("/a").damage == 4);
    CHECK(at<Cannon>("/a").bore == 9);
}

TEST_CASE_FIXTURE(Stage, "overrides change one instance's children, and the exact path wins") {
    load(with_rifle(R"("overrides": {"barrel/sight": {"color": "#00f"},
        "barrel": {"behaviours": ["Tank"], "overrides": {"sight": {"color": "#f00"}}}})"));
    CHECK(types("/a/barrel") == Strings{"Pose", "Tank"});
    CHECK(at<Pose>("/a/barrel").position.z == 1);
    CHECK(at<Paint>("/a/barrel/sight").color == Color{0, 0, 1});
    CHECK(types("/plain/barrel") == Strings{"Pose"});
    CHECK(types("/plain/barrel/sight").empty());
}

TEST_CASE_FIXTURE(Stage, "without drops behaviours and children, which can then be added afresh") {
    load(with_rifle(R"("without": ["Bag", "Gun", "barrel/sight", "strap"], "behaviours": ["Gun"],
                       "children": [{"name": "strap", "tags": ["new"]}])"));
    CHECK(types("/a") == Strings{"Paint", "Gun"});
    CHECK(at<Gun>("/a").damage == 10);
    CHECK(world.find("/a/strap").has_tag("new"));
    CHECK(!world.find("/a/barrel/sight"));
    CHECK(world.find("/plain/barrel/sight").alive());
}

TEST_CASE_FIXTURE(Stage, "references inside nested prefabs point into their own instance") {
    write("parts/cannon.json", R"({"troupe": 1, "behaviours": [{"type": "Gun", "target": ".."}]})");
    write("parts/turret.json", R"({"behaviours": [{"type": "Gun", "target": "left"}], "children": [
        {"name": "left", "prefab": "cannon.json"}, {"name": "right", "prefab": "./cannon.json"}]})");
    load(R"({"prefabs": {"ship": {"children": [{"name": "turret", "prefab": "parts/turret.json"}]}},
             "actors": [{"name": "a", "prefab": "ship"}, {"name": "b", "prefab": "ship"}]})");
    CHECK(world.statistics().actors == 8);
    CHECK(at<Gun>("/a/turret").target.path() == "/a/turret/left");
    CHECK(at<Gun>("/b/turret/right").target.path() == "/b/turret");
}

TEST_CASE_FIXTURE(Stage, "two files that hold each other, spelled differently, give the chain") {
    write("parts/a.json", R"({"children": [{"prefab": "b.json"}]})");
    write("parts/b.json", R"({"children": [{"prefab": "../parts/./a.json"}]})");
    const std::vector<Fault> found = faults(actors(R"({"prefab": "parts/a.json"})"));
    REQUIRE(found.size() == 1);
    const std::string parts = (folder.path() / "parts/").string();
    CHECK(found[0].file == parts + "b.json");
    CHECK(
        found[0].message.ends_with(parts + "a.json -> " + parts + "b.json -> " + parts + "a.json"));
}

TEST_CASE_FIXTURE(Stage, "a program spawns a scene's prefab by name") {
    load(with_rifle(R"("tags": [])"));
    const Prefab rifle = load_prefab(world, "rifle");
    const Actor made = world.spawn(rifle, {.name = "b", .parent = world.find("/a"), .tags = {"x"}});
    CHECK(rifle.name() == "rifle");
    CHECK(made.tags() == Strings{"arm", "x"});
    CHECK(made.find("barrel/sight").path() == "/a/b/barrel/sight");
}

TEST_CASE_FIXTURE(Stage, "a prefab's field can name the prefab itself") {
    load(R"({"prefabs": {"rock": {"behaviours": [{"type": "Bag", "spawns": "rock"}]}},
             "actors": [{"name": "a", "prefab": "rock"}]})");
    const Prefab rock = at<Bag>("/a").spawns;
    CHECK(world.spawn(rock).get<Bag>()->spawns == rock);
}

TEST_CASE_FIXTURE(Stage, "Spawn finds a prefab by its name, or beside the scene") {
    write("shell.json", R"({"name": "shell"})");
    load(R"({"prefabs": {"p": {"name": "smoke"}}, "actors": [{"name": "a"}]})");
    for (const char* name : {"p", "shell.json"}) {
        world.find("/a").send(world.message("Spawn", Value::Map{{"prefab", name}}));
    }
    world.step();
    CHECK(paths() == Strings{"/a", "/a/shell", "/a/smoke"});
}

TEST_CASE_FIXTURE(Stage, "a prefab file is read once, unless reading it failed") {
    const std::string file = write("gun.json", R"({"behaviours": ["Gnu"]})");
    CHECK_THROWS_WITH_AS(std::ignore = load_prefab(world, file), Contains("gun.json:1:17"),
                         SceneError);
    write("gun.json", R"({"behaviours": ["Gun"]})");
    const Prefab gun = load_prefab(world, file);
    write("gun.json", "not read");
    CHECK(load_prefab(world, file) == gun);
    CHECK(gun.name() == "gun");
}

TEST_CASE_FIXTURE(Stage, "an instance that cannot be made leaves nothing behind") {
    load(
        R"({"prefabs": {"p": {"children": [{"behaviours": [{"type": "Gun", "target": "/x"}]}]}}})");
    CHECK_THROWS_WITH_AS(world.spawn(load_prefab(world, "p")), Contains("scene.json:1:75"),
                         SceneError);
    CHECK(paths().empty());
}

TEST_CASE_FIXTURE(Stage, "another world refuses a prefab") {
    load(R"({"prefabs": {"p": {}}})");
    World other{cast()};
    CHECK_THROWS_WITH_AS(other.spawn(load_prefab(world, "p")), Contains("this world"), Error);
}

}  // namespace
}  // namespace troupe::test
