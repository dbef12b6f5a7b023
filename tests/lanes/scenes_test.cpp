// Putting actors in lanes, from files and from code.

#include "lanes/company.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input_messages.hpp>
#include <troupe/scene/scene.hpp>

using namespace troupe;
using namespace troupe::test;

TEST_CASE("a root's lane holds its whole tree, and the default is main") {
    Company company;
    company.load(R"({"actors": [
      {"name": "a", "lane": "north", "children": [{"name": "child"}]},
      {"name": "b"}, {"name": "c", "lane": "south"}, {"name": "d", "lane": "north"},
      {"name": "e", "lane": "main"}]})");
    std::vector<unsigned> lanes;
    for (const char* path : {"/a", "/a/child", "/b", "/c", "/d", "/e"}) {
        lanes.push_back(company.world.find(path).lane());
    }
    CHECK(lanes == std::vector<unsigned>{1, 1, 0, 2, 1, 0});
    CHECK(company.world.find("/a").id() != company.world.find("/c").id());
}

TEST_CASE("a prefab's lane yields to an instance's, to SpawnOptions and to a parent's") {
    Company company;
    company.load(R"({"prefabs": {"p": {"lane": "north"}}, "actors": [
      {"name": "plain", "prefab": "p"},
      {"name": "moved", "prefab": "p", "lane": "south",
       "children": [{"name": "child", "prefab": "p"}]}]})");
    World& world = company.world;
    const Prefab prefab = load_prefab(world, "p");
    CHECK(world.find("/plain").lane() == 1);
    CHECK(world.find("/moved/child").lane() == 2);
    CHECK(world.spawn(prefab).lane() == 1);
    CHECK(world.spawn(prefab, {.lane = "east"}).lane() == 3);
    CHECK(world.spawn(prefab, {.parent = world.find("/moved")}).lane() == 2);
}

TEST_CASE("a lane is refused on a child, and without a name") {
    CHECK_SAYS(faults_in(R"({"actors": [{"children": [{"lane": "north"}]}]})"),
               R"(write "lane" on the root)");
    CHECK_SAYS(faults_in(R"({"actors": [{"lane": ""}]})"), "a lane needs a name");
    Company company;
    const Actor parent = company.cast("north");
    CHECK_SAYS(error_of([&] { company.world.spawn({.parent = parent, .lane = "south"}); }),
               "give a lane only to a root");
}

TEST_CASE("the limit on lanes is an error for code, for a scene and for a behaviour") {
    Company company{{.limits = {.lanes = 2}}};
    const Actor actor = company.cast("north");
    CHECK_SAYS(error_of([&] { company.cast("south"); }), "the limit of 2 lanes");
    CHECK_SAYS(error_of([&] { company.load(R"({"actors": [{"lane": "south"}]})"); }),
               "the limit of 2 lanes");
    company.act(actor, [&] { company.cast("south"); });
    CHECK_SAYS(company.log, "the limit of 2 lanes");
    CHECK(company.world.statistics().actors == 1);
}

TEST_CASE("a load that fails takes its lanes back") {
    Company company;
    const Actor first = company.cast("first", "main");
    const auto fail = [&] {
        CHECK_SAYS(error_of([&] {
                       company.load(R"({"actors": [{"lane": "x", "position": [1, 0, 0]},
                         {"lane": "y", "wires": [{"on": "Line", "to": "/nobody"}]}]})");
                   }),
                   "/nobody");
    };
    const std::uint64_t before = company.world.hash();
    fail();
    CHECK(company.world.hash() == before);
    const Actor second = company.cast("second");
    CHECK(second.lane() == 1);

    extra(first).cue = [&] { second.send(Line{"still"}); };
    company.act(second, fail);
    CHECK(take(second) == "still");
    CHECK(company.cast("third").lane() == 2);
    CHECK(company.log.empty());
}

TEST_CASE("a spawn that fails takes its new lane back") {
    Company company;
    const std::uint64_t before = company.world.hash();
    company.load(R"({"prefabs": {"p": {"wires": [{"on": "Line", "to": "/nobody"}]}}})");
    const Prefab prefab = load_prefab(company.world, "p");
    CHECK_THROWS_AS(company.world.spawn(prefab, {.lane = "north"}), Error);
    CHECK(company.world.hash() == before);
}

TEST_CASE("a behaviour on any lane can load a scene or a prefab file in its update") {
    Company company;
    const std::string crate = company.write("crate.json", R"({"behaviours": ["Health"]})").string();
    const Actor north = company.cast("north");
    const Actor south = company.cast("south");
    const auto spawn_crate = [&](Actor parent) {
        company.world.spawn(load_prefab(company.world, crate), {.name = "crate", .parent = parent});
    };
    extra(north).cue = [&] { spawn_crate(north); };
    company.act(south, [&] {
        spawn_crate(south);
        company.load(R"({"actors": [{"name": "a", "behaviours": ["Spin"]},
                                    {"name": "b", "lane": "east", "behaviours": ["Spin"]}]})");
    });
    company.world.step();
    CHECK(company.world.find("/north/crate").has<Health>());
    CHECK(company.world.find("/south/crate").has<Health>());
    CHECK(company.world.find("/a").lane() == 0);
    CHECK(company.world.find("/b").lane() == 3);
    CHECK(company.log.empty());
}

TEST_CASE("a Spawner deals its roots out over its lanes, and hears of each") {
    Company company;
    company.load(R"({"prefabs": {"p": {"tags": ["made"]}}, "actors": [
      {"name": "nest", "lane": "a", "position": [3, 0, 0], "behaviours": ["Counter",
         {"type": "Spawner", "prefab": "p", "count": 6, "seconds": 0, "limit": 6,
          "lanes": ["a", "b", "main"]}],
       "wires": [{"on": "Spawned", "send": "Count"}]}]})");
    company.world.step();
    std::vector<unsigned> lanes;
    for (const Actor root : company.world.roots()) {
        if (root.has_tag("made")) {
            lanes.push_back(root.lane());
            CHECK(root.value("position").as<glm::vec3>() == glm::vec3{3, 0, 0});
        }
    }
    CHECK(lanes == std::vector<unsigned>{0, 0, 1, 1, 2, 2});
    CHECK(company.world.find("/nest").value("Counter.value").as<int>() == 6);
}

TEST_CASE("controls in several lanes read the input subsystem, and a follower trails one") {
    Company company;
    company.load(R"({"subsystems": {"input": {"actions": {"forward": ["w"]}}}, "actors": [
      {"name": "flier", "lane": "a", "behaviours": [{"type": "FlyControls", "speed": 6}]},
      {"name": "walker", "lane": "b", "behaviours": [{"type": "WalkControls", "speed": 3}]},
      {"name": "dog", "lane": "c",
       "behaviours": [{"type": "Follow", "target": "/flier", "speed": 60}]}]})");
    World& world = company.world;
    world.post(world.find("@input"), InputButton{.button = Button::w, .pressed = true});
    world.advance(1);
    CHECK(near(world.find("/flier").value("position").as<glm::vec3>(), {0, 0, -6}));
    CHECK(near(world.find("/walker").value("position").as<glm::vec3>(), {0, 0, -3}));
    CHECK(near(world.find("/dog").value("position").as<glm::vec3>(), {0, 0, -5.9F}));
}

TEST_CASE("each lane has a random stream of its own, which other lanes do not disturb") {
    const auto first_draw = [](const std::vector<std::string>& lanes) {
        World world{Registry{}.add<Extra>(), {.threads = 2, .seed = 5}};
        Actor last;
        for (const std::string& lane : lanes) {
            last = world.spawn<Extra>({.lane = lane});
            extra(last).cue = [&world, actor = last] {
                extra(actor).journal = std::to_string(world.random()());
            };
        }
        world.step();
        return take(last);
    };
    CHECK(first_draw({"north"}) == first_draw({"main", "south", "north"}));
    CHECK(first_draw({"north"}) != first_draw({"south"}));
    CHECK(first_draw({"north"}) != first_draw({"main"}));
}
