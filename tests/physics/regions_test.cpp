#include "physics/lab.hpp"

#include "scene/create/scene_state.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/scene/scene.hpp>

#include <array>

using namespace troupe;
using namespace troupe::test;

namespace {

const std::string resting_crate =
    R"({"name": "crate", "position": [0, 0.5, 0], "behaviours": ["Shape", "Body"]},)";

/// So many that the region takes over a second to come or go.
std::string scenery() {
    std::string text;
    for (int count = 0; count < 300; ++count) {
        text += R"({"behaviours": ["Visual"]},)";
    }
    return text;
}

struct Island : Lab {
    explicit Island(const std::string& inside, const std::string& outside = {}) : Lab{""} {
        scene::scene_state(world).waits_for_files = true;
        write("island.json", R"({"actors": [)" + inside + "]}");
        const auto file = write("sea.json", R"({"actors": [)" + outside + R"(
            {"name": "eye", "position": [0, 0, 0]},
            {"name": "r", "behaviours": [{"type": "Region", "file": "island.json", "target": "/eye",
                                          "radius": 60, "actors_per_step": 4}]}]})");
        load_scene(world, file.string());
    }

    template <class Event>
    void go(float x) {
        at("/eye").set("position", glm::vec3{x, 0, 0});
        const Probe<Event> seen{at("/r")};
        for (int step = 0; seen.empty(); ++step) {
            REQUIRE(step < 1000);
            world.step();
        }
    }
    void arrive() { go<RegionLoaded>(0); }
    void leave() { go<RegionUnloaded>(1000); }
};

}  // namespace

TEST_CASE("a crate stays on its region's floor, whichever the file lists first") {
    const std::array orders{floor_actor + scenery() + resting_crate,
                            resting_crate + scenery() + floor_actor};
    for (const std::string& inside : orders) {
        Island island{inside};
        for (int trip = 0; trip < 2; ++trip) {
            island.arrive();
            island.steps(20);
            CHECK(within(0.02F, island.position("/r/crate"), {0, 0.5, 0}));
            island.leave();
        }
        CHECK(island.log == "");
    }
}

TEST_CASE("a body that is in flight as its region leaves goes on from there") {
    Island island{R"({"name": "ball", "behaviours": ["Shape", "Body"]},)" + scenery()};
    island.arrive();
    island.steps(10);
    const glm::vec3 before = island.position("/r/ball");
    const glm::vec3 velocity = island.body("/r/ball").velocity();
    REQUIRE(velocity.y < -1);
    island.leave();
    island.arrive();
    CHECK(within(0.01F, island.position("/r/ball"), before + (velocity / 60.0F)));
}

TEST_CASE("a body and a character from outside do not fall through a region that is loading") {
    Island island{scenery() + floor_actor, resting_crate + R"(
        {"name": "hero", "position": [5, 0, 0], "behaviours": ["Character"]},
        {"name": "pier", "position": [1000, -0.5, 0],
         "behaviours": [{"type": "Shape", "size": [20, 1, 20]}]},)"};
    const auto check_standing = [&] {
        island.arrive();
        island.steps(30);
        CHECK(within(0.05F, island.position("/crate"), {0, 0.5, 0}));
        CHECK(within(0.05F, island.position("/hero"), {5, 0, 0}));
    };
    const auto teleport = [&](float x) {
        island.at("/crate").set("position", glm::vec3{x, 0.5, 0});
        island.at("/hero").set("position", glm::vec3{x + 5, 0, 0});
    };
    check_standing();
    SUBCASE("after a teleport") {
        teleport(1000);
        island.leave();
        teleport(0);
    }
    SUBCASE("if they are left behind") {
        island.leave();
        island.steps(60);
    }
    check_standing();
}

TEST_CASE("what lies on a region's floor stays there while it is away, over other ground too") {
    Island island{floor_actor + R"({"name": "plate", "behaviours": [
                      {"type": "Shape", "trigger": true}]},)",
                  resting_crate + R"(
        {"name": "top", "position": [0, 1.5, 0], "behaviours": ["Shape", "Body"]},
        {"name": "moved", "position": [9, 0.5, 0], "behaviours": ["Shape", "Body"]},
        {"name": "hero", "position": [5, 0, 0], "behaviours": ["Character"]},
        {"name": "bed", "position": [0, -10.5, 0],
         "behaviours": [{"type": "Shape", "size": [100, 1, 100]}]},)"};
    island.arrive();
    island.steps(30);
    const Probe<ContactEnded> ended{island.at("/crate")};
    const Probe<Contact> begun{island.at("/crate")};
    island.leave();
    island.at("/moved").set("position", glm::vec3{20, -5, 0});
    island.steps(120);
    island.arrive();
    island.steps(30);
    CHECK(within(0.05F, island.position("/crate"), {0, 0.5, 0}));
    CHECK(within(0.05F, island.position("/top"), {0, 1.5, 0}));
    CHECK(within(0.05F, island.position("/hero"), {5, 0, 0}));
    CHECK(within(0.05F, island.position("/moved"), {20, -9.5, 0}));
    CHECK(ended.size() + begun.size() == 0);
}

TEST_CASE("a region's target never hangs in the air where the region will not come") {
    Island island{R"({"behaviours": [{"type": "Shape", "size": [400, 1, 400]}]},)",
                  R"({"name": "hero", "position": [65, 0.5, 0], "behaviours": ["Character"]},)"};
    const Actor hero = island.at("/hero");
    SUBCASE("within its margin") {}
    SUBCASE("as its floor goes") {
        island.arrive();
        hero.set("position", glm::vec3{150, 0.5, 0});
        island.steps(10);
        REQUIRE(island.position("/hero").y > 0.4F);
    }
    island.at("/r").get<Region>()->target = hero;
    island.steps(60);
    CHECK(island.position("/hero").y < -2);
}

TEST_CASE("a joint waits for an end that is away") {
    Island island{R"({"name": "beam", "position": [0, 5, 0], "behaviours": [
        "Shape", {"type": "Body", "kinematic": true}]},)",
                  R"({"name": "lamp", "position": [0, 3, 0], "behaviours": ["Shape", "Body"]},)"};
    island.arrive();
    island.at("/lamp").add<Joint>().set_settings({.other = island.at("/r/beam")});
    const Probe<JointReleased> released{island.at("/lamp")};
    island.steps(5);
    const glm::vec3 hanging = island.position("/lamp");
    island.leave();
    island.steps(30);
    island.arrive();
    island.at("/r/beam").set("position", glm::vec3{0, 5.5, 0});
    island.steps(60);
    CHECK(released.empty());
    CHECK(within(0.05F, island.position("/lamp"), hanging + glm::vec3{0, 0.5, 0}));
}

TEST_CASE("check reports a joint with no body, and warns of a shape whose points are ignored") {
    ScratchFolder folder;
    const auto fault_of = [&](const std::string& behaviour) {
        const auto file =
            folder.write("s.json", R"({"actors": [{"behaviours": [)" + behaviour + "]}]}");
        const std::vector<Fault> faults = check_scene(with_physics(), file.string());
        REQUIRE(faults.size() == 1);
        return faults[0].text();
    };
    CHECK_SAYS(fault_of(R"("Shape", {"type": "Joint", "kind": "hinge"})"),
               "error: a Joint needs a Body");
    CHECK_SAYS(
        fault_of(R"({"type": "Shape", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]})"),
        R"(warning: a Shape ignores its "points")");
}
