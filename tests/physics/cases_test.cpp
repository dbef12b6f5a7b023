// Small scenes of the kinds that rigid bodies most often get wrong.

#include "lab.hpp"

#include <troupe/behaviours/joint.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

struct Case : Lab {
    Case(const std::string& file, int count) : Lab{""} {
        load_scene(world, CASES "/" + file);
        steps(count);
    }
};

}  // namespace

TEST_CASE("a book that is dropped on a round table lies there, as on a square one") {
    for (const std::string table : {"round", "square"}) {
        Case run{"box-through-round-table/" + table + ".json", 180};
        CHECK(within(0.001F, run.position("/box"), {0.2F, 0.8F, 0.1F}));
    }
}

TEST_CASE("tilted boxes land on a floor of two triangles as on a slab") {
    Case mesh{"continuous-through-mesh-floor/mesh.json", 180};
    for (int index = 0; index < 10; ++index) {
        const float height = mesh.position("/box" + std::to_string(index)).y;
        CHECK(height > 0.049F);
        CHECK(height < 0.151F);
    }
}

TEST_CASE("a ball rolls over a mesh's seams, and over tiles, as over one box") {
    Case box{"ball-on-mesh-seams/box.json", 0};
    Case mesh{"ball-on-mesh-seams/mesh.json", 0};
    Case tiles{"ball-on-mesh-seams/box.json", 0};
    tiles.at("/floor").destroy();
    for (int tile = -20; tile < 20; ++tile) {
        tiles.world.spawn<Shape>({.position = glm::vec3{tile, -0.5, 0}});
    }
    SUBCASE("a ball") {}
    SUBCASE("a box, which slides") {
        for (Case* run : {&box, &mesh, &tiles}) {
            run->at("/ball").set("Shape.kind", "box");
            run->at("/ball").set("Body.friction", 0.02);
            run->body("/ball").set_angular_velocity({0, 1, 0});
        }
    }
    for (int step = 0; step < 180; ++step) {
        for (Case* run : {&box, &mesh, &tiles}) {
            run->steps(1);
            REQUIRE(std::abs(run->position("/ball").y - 0.11F) < 0.001F);
        }
    }
    CHECK(box.position("/ball").x > -6);
    CHECK(within(0.01F, mesh.position("/ball"), box.position("/ball")));
    CHECK(within(0.01F, tiles.position("/ball"), box.position("/ball")));
}

TEST_CASE("a thin trigger counts every fast ball") {
    const Case run{"fast-body-misses-trigger/scene.json", 60};
    CHECK(run.at("/goal").value("Counter.value").as<int>() == 10);
}

TEST_CASE("a tower goes on from a save as if it had never stopped") {
    for (const int before : {30, 1200}) {
        Case run{"tower-falls-after-load/t.json", before};
        save_game(run.world, run.path() / "tower.save");
        Lab loaded{""};
        load_game(loaded.world, run.path() / "tower.save");
        run.steps(1200);
        loaded.steps(1200);
        CHECK(loaded.world.hash() == run.world.hash());
        CHECK(within(0.001F, loaded.position("/b8"), {0, 0.85F, 0}));
    }
}

// Every later version must open this file as it is. It was saved after half a second.
TEST_CASE("bodies, a joint and a character in a jump go on from a save of format 1") {
    Case run{"../../product/format_1/physics.save", 18};
    CHECK(within(0.01F, run.position("/hero"), {-4, 0.815F, 0}));
    CHECK(within(0.01F, run.body("/ball").velocity(), {0, -9.81F * 0.8F, 1}));
    CHECK(std::abs(run.at("/door").get<Joint>()->angle() - 72) < 0.5F);
    run.steps(100);
    CHECK(std::abs(run.at("/door").get<Joint>()->angle() - 120) < 0.1F);
    CHECK(within(0.001F, run.position("/crate"), {0, 0.5F, 0}));
    CHECK(run.at("/crate").value("Counter.value").as<int>() == 1);
    CHECK(run.log == "");
}

TEST_CASE("a character that jumps on a moving deck lands where it took off") {
    Case run{"jump-on-moving-platform/scene.json", 0};
    play_inputs(run.world, CASES "/jump-on-moving-platform/jump.jsonl");
    run.steps(59);
    const glm::vec3 before = run.position("/player") - run.position("/deck");
    run.steps(25);
    CHECK(run.position("/player").y > 0.8F);
    run.steps(66);
    CHECK(within(0.01F, run.position("/player") - run.position("/deck"), before));
    CHECK(within(0.11F, run.position("/player"), {12.4F, 0.1F, 0}));
}

TEST_CASE("a character that follows something above it stays upright and on the ground") {
    Case run{"follower-levitates/s.json", 200};
    CHECK(within(0.002F, run.position("/p"), {0, 0, -2}));
    CHECK(near(run.at("/p").get<Hierarchy>()->rotation() * glm::vec3{0, 1, 0}, {0, 1, 0}));
    CHECK(run.at("/p").value("Character.grounded").as<bool>());
    CHECK(run.at("/p").value("Follow.arrived").as<bool>());
}

TEST_CASE("a hinge stops after three turns, at a limit or at a target") {
    const Case run{"hinge-past-half-a-turn/scene.json", 600};
    for (const char* path : {"/limit", "/target"}) {
        CHECK(std::abs(run.at(path).get<Joint>()->angle() - 1080) < 0.1F);
        CHECK(within(0.001F, run.body(path).angular_velocity(), {0, 0, 0}));
    }
}

TEST_CASE("two thousand bodies in one place meet a limit, which is named once") {
    const Case run{"bodies-in-one-place/s.json", 3};
    CHECK_SAYS(run.log, "is among more than 32 bodies");
    CHECK(std::ranges::count(run.log, '\n') == 1);
}

TEST_CASE("a crowd that is too dense to meet itself still lands on the floor") {
    for (const int count : {100, 1000}) {
        Lab lab{floor_actor};
        std::vector<Actor> boxes(count);
        std::ranges::generate(
            boxes, [&] { return lab.world.spawn<Body>({.position = glm::vec3{0, 0.6, 0}}); });
        lab.steps(20);
        CHECK_SAYS(lab.log, "is among more than 32 bodies");
        CHECK(std::ranges::all_of(
            boxes, [](Actor box) { return box.get<Hierarchy>()->position().y > 0.4F; }));
    }
}

TEST_CASE("some bodies in one place come apart, and none goes through the floor") {
    Lab lab{floor_actor};
    std::vector<Actor> boxes(20);
    std::ranges::generate(boxes,
                          [&] { return lab.world.spawn<Body>({.position = glm::vec3{0, 1, 0}}); });
    lab.steps(420);
    for (const Actor box : boxes) {
        CHECK(lab.position(box.path()).y > 0.499F);
        for (const Actor other : boxes) {
            CHECK((box == other ||
                   glm::distance(lab.position(box.path()), lab.position(other.path())) > 0.99F));
        }
    }
}

}  // namespace troupe::test
