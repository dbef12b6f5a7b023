// An XR player among shapes and bodies.

#include "lab.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe::test {
namespace {

constexpr glm::vec3 ball_at{0.5F, 1.2F, -0.5F};

/// Its face is at z = -2.
std::string wall_of_height(const std::string& height, const std::string& more = "") {
    return R"({"name": "wall", "position": [0, 0, -2.05], "behaviours": [{"type": "Shape", "size": [40, )" +
           height + ", 0.1]}]" + more + "},";
}

/// A rig that is a character, and a ball on a stand, each in a lane of its own.
struct Player : Lab {
    explicit Player(const std::string& actors = "")
        : Lab{floor_actor + actors + R"(
            {"position": [0.5, 1.1, -0.5], "behaviours": [{"type": "Shape", "size": 0.1}]},
            {"name": "ball", "lane": "things", "position": [0.5, 1.2, -0.5],
             "behaviours": ["Grabbable", {"type": "Shape", "kind": "sphere", "size": 0.1}, "Body"]},
            {"name": "rig", "lane": "rig", "behaviours": ["XrRig", "Character"], "children": [
              {"name": "head", "behaviours": ["XrHead"]},
              {"name": "left", "behaviours": [{"type": "XrController", "hand": "left"}, "Grabber", "SmoothMove"]},
              {"name": "right", "behaviours": ["Grabber", "Pointer", "Teleport"]}]})"} {
        at("/floor").add_tag("floor");
        steps(1);
    }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() { CHECK(log == ""); }

    template <class M>
    void simulate(const M& change) {
        world.find("@xr").send(change);
        world.step();
    }
    void hand(const SimulateHand& change) { simulate(change); }
    void hold_at(glm::vec3 position) {
        hand({.position = ball_at, .squeeze = 1});
        hand({.position = position});
        steps(2);
    }
    void teleport() {
        hand({.thumbstick = glm::vec2{0, 1}});
        hand({.thumbstick = glm::vec2{0}});
    }
};

}  // namespace

TEST_CASE("a wall stops a rig that is moved by the stick, and a head that walks in the room") {
    Player player{wall_of_height("6")};
    SUBCASE("stick") {
        player.hand({.hand = Hand::left, .thumbstick = glm::vec2{0, 1}});
        player.steps(180);
    }
    SUBCASE("room") {
        for (int step = 0; step <= 60; ++step) {
            player.simulate(
                SimulateHead{.position = glm::vec3{0, 1.6F, -0.05F * static_cast<float>(step)}});
        }
        CHECK(within(0.01F, player.position("/rig"), {0, 0, 1.31F}));
    }
    CHECK(within(0.01F, player.position("/rig/head"), {0, 1.6F, -1.69F}));
}

TEST_CASE("a teleport goes over a fence and lands on a shape, with what the hand holds") {
    Player player{wall_of_height("1.6")};
    player.hand({.position = ball_at + glm::vec3{0, 0, 0.12F}, .squeeze = 1});
    player.hand({.position = glm::vec3{0, 1.5F, 0.6F}});
    player.teleport();
    CHECK(within(0.02F, player.position("/rig"), {0, 0, -4.3F}));
    player.steps(5);
    CHECK(within(0.02F, player.position("/ball"), {0, 1.5F, -3.82F}));
    player.hand({.squeeze = 0});
    CHECK(within(0.01F, player.body("/ball").velocity(), {0, -9.81F / 60, 0}));
}

TEST_CASE("a wall blocks a teleport, hidden or not, and a pointer while it is seen") {
    Player player{wall_of_height("6")};
    player.hand({.hand = Hand::left, .position = ball_at, .squeeze = 1});
    player.hand({.hand = Hand::left, .position = glm::vec3{0, 1.5F, -1}});
    player.hand({.position = glm::vec3{0, 1.5F, 0.6F}});
    const Pointer& pointer = *player.at("/rig/right").get<Pointer>();
    CHECK(pointer.target() == player.at("/wall"));
    player.teleport();
    player.at("/wall").set("visible", false);
    player.teleport();
    CHECK(!pointer.target());
    CHECK(player.position("/rig") == glm::vec3{0});
}

TEST_CASE("a held body stays in the hand, and flies as the hand moved when it is let go") {
    Player player;
    player.hold_at({1, 1.5F, 0});
    player.steps(30);
    CHECK(near(player.position("/ball"), {1, 1.5F, 0}));
    player.hand({.position = glm::vec3{1, 1.55F, -0.1F}, .squeeze = 0});
    player.steps(29);
    CHECK(within(0.01F, player.body("/ball").velocity(), {0, 3 - (9.81F / 2), -6}));
    CHECK(within(0.05F, player.position("/ball"), {1, 1.8F, -3.1F}));
}

TEST_CASE("a body passes from hand to hand without falling") {
    Player player;
    player.hold_at({0, 1.5F, -1});
    player.hand({.hand = Hand::left, .position = glm::vec3{0, 1.5F, -1}, .squeeze = 1});
    player.hand({.position = glm::vec3{3, 3, 3}, .squeeze = 0});
    player.steps(30);
    CHECK(near(player.position("/ball"), {0, 1.5F, -1}));
    player.hand({.hand = Hand::left, .squeeze = 0});
    player.steps(90);
    CHECK(within(0.01F, player.position("/ball"), {0, 0.05F, -1}));
}

TEST_CASE("a body whose release is cancelled falls straight down") {
    Player player;
    player.hold_at({0, 1.5F, -1});
    player.hand({.position = glm::vec3{0.1F, 1.5F, -1}});
    player.simulate(SimulateFocus{false});
    player.steps(90);
    CHECK(within(0.01F, player.position("/ball"), {0.1F, 0.05F, -1}));
}

TEST_CASE("a seated body stays put until it is taken out, or its socket is gone") {
    Player player{R"({"name": "socket", "position": [0, 1.5, -1], "behaviours": ["Socket"]},)"};
    player.hold_at({0.2F, 1.5F, -1});
    player.hand({.position = glm::vec3{0.02F, 1.5F, -1}, .squeeze = 0});
    player.steps(30);
    CHECK(near(player.position("/ball"), {0, 1.5F, -1}));
    SUBCASE("taken out") {
        player.hand({.position = glm::vec3{0, 1.5F, -1}, .squeeze = 1});
        player.hand({.position = glm::vec3{0, 2.5F, -1}});
        player.steps(30);
        CHECK(near(player.position("/ball"), {0, 2.5F, -1}));
        player.hand({.squeeze = 0});
    }
    SUBCASE("gone") {
        player.at("/socket").destroy();
    }
    player.steps(120);
    CHECK(within(0.01F, player.position("/ball"), {0, 0.05F, -1}));
}

TEST_CASE("a body held to the chest does not move the player, and falls from there") {
    Player player;
    player.hold_at({0, 1.2F, -0.15F});
    player.hand({.squeeze = 0});
    player.steps(90);
    CHECK(player.position("/rig") == glm::vec3{0});
    CHECK(within(0.01F, player.position("/ball"), {0, 0.05F, -0.15F}));
}

}  // namespace troupe::test
