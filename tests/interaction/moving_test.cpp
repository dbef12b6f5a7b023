#include "interaction/room.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/ray_target.hpp>
#include <troupe/behaviours/teleport.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

/// From a level hand 1 m above it, an arc of range 8 lands 4 m ahead.
constexpr const char* stage = R"({"name": "stage", "position": [0, 0.5, 0], "tags": ["floor"],
                                  "behaviours": [{"type": "RayTarget", "size": [40, 0, 40]}]})";
constexpr glm::vec3 hand_at{0, 1.5F, 0};

}  // namespace

TEST_CASE("a teleport puts the head over the end of the arc, with no frame in between") {
    Room room{any_lanes(), stage, R"(, "Teleport")"};
    room.simulate(SimulateHead{.position = glm::vec3{1, 1.7F, 2}});
    room.move(hand_at);
    CHECK(room.drawn().empty());
    room.stick(0, 1);
    room.save_and_load();
    const Probe<Teleported> at_floor{room.at("/things/stage")};
    room.stick(0.3F, 0.3F);
    CHECK(room.drawn().size() > 10);
    CHECK(room.position("/rig") == zero);
    room.stick(0, 0);
    CHECK(near(room.position("/rig/head"), {0, 2.2F, -4}));
    REQUIRE(at_floor.size() == 1);
    CHECK(near(at_floor[0].position, {0, 0.5F, -4}));
    CHECK(near(room.world.subsystem<Visuals>().draw_list(0.2F).rig->head.pose[3], {0, 2.2F, -4}));
    CHECK(room.drawn().empty());
}

TEST_CASE("with the origin at the head, a teleport keeps the head's height over the floor") {
    Room room{{}, stage, R"(, "Teleport")"};
    room.at("@xr").set("xr.tracking_reference", "local");
    room.at("/rig").set("position", hand_at);
    room.simulate(SimulateHead{.position = zero});
    room.hand({.position = zero, .thumbstick = glm::vec2{0, 1}});
    room.stick(0, 0);
    CHECK(near(room.position("/rig/head"), {0, 1.5F, -4}));
}

TEST_CASE("a teleport goes nowhere unless the arc ends on a floor and the user lets go") {
    Room room{{}, stage, R"(, "Teleport")"};
    const Actor floor = room.at("/things/stage");
    room.hand({.position = hand_at, .thumbstick = glm::vec2{0, 1}});
    REQUIRE(room.at("/rig/right").value("Teleport.floor").as<Actor>() == floor);
    SUBCASE("not marked") {
        floor.remove_tag("floor");
    }
    SUBCASE("hidden") {
        floor.set("visible", false);
    }
    SUBCASE("the side of a floor is in the way") {
        room.world.spawn<RayTarget>({.position = glm::vec3{0, 1.2F, -2}, .tags = {"floor"}});
    }
    SUBCASE("focus is lost") {
        room.simulate(SimulateFocus{false});
    }
    SUBCASE("tracking is lost") {
        room.hand({.tracked = false});
    }
    SUBCASE("the controller is put down") {
        room.hand({.bare = true});
    }
    SUBCASE("it is disabled for a while") {
        room.at("/rig/right").set("Teleport.enabled", false);
        room.stick(0, 0);
        room.at("/rig/right").set("Teleport.enabled", true);
    }
    room.steps(1);
    room.stick(0, 0);
    CHECK(room.position("/rig") == zero);
}

TEST_CASE("each flick of the stick turns the rig once about the head, but not while aiming") {
    Room room{any_lanes(), "", R"(, "Teleport", {"type": "SnapTurn", "degrees": 90})"};
    const auto ahead = [&] {
        return -glm::vec3{room.at("/rig").get<Hierarchy>()->world_matrix()[2]};
    };
    room.simulate(SimulateHead{.position = glm::vec3{1, 1.7F, 2}});
    for (const float x : {1.0F, 0.5F, 1.0F}) {
        room.stick(x, 0);
    }
    CHECK(near(ahead(), {1, 0, 0}));
    CHECK(near(room.position("/rig/head"), {1, 1.7F, 2}));
    room.stick(0, 0);
    room.stick(-1, 0);
    CHECK(near(ahead(), {0, 0, -1}));
    room.stick(0, 0);
    room.stick(0, 1);
    room.stick(1, 0);
    CHECK(near(ahead(), {0, 0, -1}));
}

TEST_CASE("smooth movement is level, and goes the way that the head faces") {
    Room room{any_lanes(), "", R"(, "SmoothMove")"};
    room.at("/rig").set("rotation", yaw(45));
    room.stick(0.1F, 0.1F);
    CHECK(room.position("/rig") == zero);
    for (const float pitch : {-40.0F, -90.0F}) {
        room.at("/rig").set("position", zero);
        room.simulate(SimulateHead{
            .rotation = yaw(45) * glm::angleAxis(glm::radians(pitch), glm::vec3{1, 0, 0})});
        room.stick(0, 1);
        room.steps(29);
        CHECK(near(room.position("/rig"), {-1, 0, 0}));
        room.stick(0.6F, 0);
        room.steps(29);
        room.stick(0, 0);
        CHECK(near(room.position("/rig"), {-1, 0, -0.5F}));
    }
}

TEST_CASE("a mover with no rig above it says so") {
    for (const std::string type : {"Teleport", "SnapTurn", "SmoothMove"}) {
        const Play play{R"({"actors": [{"name": "stray", "behaviours": [")" + type + R"("]}]})"};
        CHECK_SAYS(play.log, "/stray");
        CHECK_SAYS(play.log, "child of an XrRig");
    }
}
