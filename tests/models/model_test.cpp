#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/scene/scene.hpp>

#include "studio.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace troupe;
using doctest::Contains;
using test::Studio;
using Names = std::vector<std::string>;

namespace {

Names names_under(Actor parent) {
    Names names;
    for (const Actor child : parent.children()) {
        names.push_back(child.name());
    }
    std::ranges::sort(names);
    return names;
}

struct Room : Studio {
    /// Loads a scene with one actor, which has the lamp as its model and these further keys.
    Actor load_lamp(const std::string& more = "") {
        load_scene(world, write("room.json", R"({"troupe": 1, "actors": [{"name": "lamp",
            "behaviours": [{"type": "Model", "file": "models/lamp.obj"}])" +
                                                 more + "}]}"));
        return world.find("/lamp");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Room, "in a scene, a model's nodes are children that draw its parts") {
    const Actor actor = load_lamp();
    CHECK(names_under(actor) == Names{"foot", "shade"});
    CHECK(actor.find("foot").value("Visual.part") == Value{0});
    CHECK(actor.find("shade").value("Visual.part") == Value{1});
    CHECK(actor.find("shade").value("Visual.file") == actor.value("Model.file"));
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Room, "a scene can override a model's node") {
    const Actor actor = load_lamp(R"(, "overrides": {"shade": {"position": [0, 2, 0]}})");
    CHECK(actor.find("shade").get<Hierarchy>()->position() == glm::vec3{0, 2, 0});
}

TEST_CASE_FIXTURE(Room, "a faulty model fails the scene at the place that names it") {
    write("models/lamp.obj", "");
    CHECK_THROWS_WITH_AS(load_lamp(), Contains("room.json:2:"), SceneError);
    CHECK_THROWS_WITH(load_lamp(), Contains("lamp.obj: the file is empty"));
    CHECK(world.roots().empty());
}

TEST_CASE_FIXTURE(Studio, "a model file loads as a scene of one actor") {
    load_scene(world, lamp.path);
    REQUIRE(world.roots().size() == 1);
    CHECK(names_under(world.roots()[0]) == Names{"foot", "shade"});
}

TEST_CASE_FIXTURE(Studio, "in code, a model's nodes are there as soon as it has started") {
    const auto prepare = [&](Actor actor) { actor.get<Model>()->set_file(lamp); };
    CHECK(names_under(world.spawn<Model>({}, prepare)) == Names{"foot", "shade"});

    const Actor late = world.spawn<Model>();
    CHECK(late.children().empty());
    late.set("Model.file", stool.path);
    CHECK(names_under(late) == Names{"foot", "seat"});
    CHECK(world.statistics().actors == 6);
}

TEST_CASE_FIXTURE(Room, "another file replaces the nodes, and leaves the other children") {
    const Actor actor = load_lamp(R"(, "children": [{"name": "moth"}])");
    const Actor old_foot = actor.find("foot");
    actor.send(Set{"Model.file", stool.path});
    world.step();
    CHECK(names_under(actor) == Names{"foot", "moth", "seat"});
    CHECK_FALSE(old_foot.alive());

    actor.get<Model>()->set_file({});
    CHECK(names_under(actor) == Names{"moth"});
}

TEST_CASE_FIXTURE(Room, "the same file again keeps the nodes") {
    const Actor actor = load_lamp();
    const Actor foot = actor.find("foot");
    actor.get<Model>()->set_file(lamp);
    CHECK(foot.alive());
}

TEST_CASE_FIXTURE(Room, "a file that cannot be loaded leaves the model as it was") {
    const Actor actor = load_lamp();
    CHECK_THROWS_WITH_AS(actor.get<Model>()->set_file({write("torn.obj", "")}),
                         Contains("torn.obj"), Error);
    CHECK(actor.get<Model>()->file() == lamp);
    CHECK(names_under(actor) == Names{"foot", "shade"});
}

TEST_CASE_FIXTURE(Studio, "a prefab's model can be changed before its instance starts") {
    const Prefab prefab = load_prefab(
        world,
        write("lamp.json", R"({"behaviours": [{"type": "Model", "file": "models/lamp.obj"}]})"));
    const auto prepare = [&](Actor actor) { actor.get<Model>()->set_file(stool); };
    CHECK(names_under(world.spawn(prefab, {}, prepare)) == Names{"foot", "seat"});
    CHECK(names_under(world.spawn(prefab)) == Names{"foot", "shade"});
}

TEST_CASE_FIXTURE(Room, "removing the behaviour destroys its nodes, but not one that moved away") {
    const Actor actor = load_lamp();
    const Actor shade = actor.find("shade");
    shade.set_parent({});
    actor.remove<Model>();
    CHECK(actor.children().empty());
    CHECK(shade.alive());
}

TEST_CASE_FIXTURE(Studio, "models in several lanes can change to a new file in one round") {
    std::vector<Actor> actors;
    for (const char* lane : {"main", "north", "south"}) {
        actors.push_back(world.spawn<Model>({.lane = lane}));
        actors.back().set("Model.file", lamp.path);
        actors.back().send(Set{"Model.file", stool.path});
    }
    world.step();
    for (const Actor actor : actors) {
        CHECK(names_under(actor) == Names{"foot", "seat"});
        CHECK(actor.find("seat").lane() == actor.lane());
    }
    CHECK(world.statistics().actors == 9);
}
