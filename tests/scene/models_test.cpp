#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

struct Gallery : Stage {
    std::string lamp = write(
        "lamp.dae", R"(model {"children": [{"name": "shade", "children": [{"name": "bulb"}]}]})");
    std::string vase = write("vase.dae", R"(model {"children": [{"name": "lid"}]})");
};

TEST_CASE_FIXTURE(Gallery, "a model's nodes become children that paths and overrides reach") {
    load(actors(R"({"name": "a", "overrides": {"shade/bulb": {"tags": ["lit"]}}, "behaviours": [
                     {"type": "Statue", "file": "lamp.dae"}, {"type": "Gun", "target": "shade"}]},
        {"name": "b", "behaviours": [{"type": "Statue", "file": "./lamp.dae"}], "without": ["shade/bulb"]})"));
    CHECK(paths() == Strings{"/a", "/a/shade", "/a/shade/bulb", "/b", "/b/shade"});
    CHECK(world.find("/a/shade/bulb").has_tag("lit"));
    CHECK(at<Gun>("/a").target.path() == "/a/shade");
    CHECK(at<Statue>("/a").unfolded == at<Statue>("/a").file);
    CHECK(world.subsystem<Models>().reads == 1);
}

TEST_CASE_FIXTURE(Gallery, "an instance that changes or drops its model loses the old nodes") {
    load(R"({"prefabs": {"p": {"behaviours": [{"type": "Statue", "file": "lamp.dae"}]}}, "actors": [
        {"name": "a", "prefab": "p", "Statue.file": "vase.dae"},
        {"name": "b", "prefab": "p", "without": ["Statue"]}]})");
    CHECK(paths() == Strings{"/a", "/a/lid", "/b"});
}

TEST_CASE_FIXTURE(Gallery, "a model loads as one actor named after its file, or as a prefab") {
    load_scene(world, vase);
    world.spawn(load_prefab(world, vase), {.name = "b"});
    CHECK(paths() == Strings{"/b", "/b/lid", "/vase", "/vase/lid"});
    CHECK(world.subsystem<Models>().reads == 1);
}

TEST_CASE_FIXTURE(Gallery, "a model that cannot be read is one fault, where it is named") {
    write("bad.dae", "junk");
    CHECK(refusal(actors(R"({"behaviours": [{"type": "Statue", "file": "bad.dae"}],
                             "overrides": {"shade": {}}})")) == "1:56 this is not a model");
}

TEST_CASE_FIXTURE(Gallery, "a program with no model reader says so") {
    const std::vector<Fault> found = check_scene(Registry{}, lamp);
    REQUIRE(found.size() == 1);
    CHECK(found[0].message.c_str() == Contains(R"(no "models" subsystem)"));
}

}  // namespace
}  // namespace troupe::test
