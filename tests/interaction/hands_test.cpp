// Two hands, grab points, fetching, and what the player is shown.

#include "room.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/hierarchy.hpp>

namespace troupe::test {
namespace {

constexpr glm::vec3 middle{0, 1, -1};

std::string pole(const std::string& fields) {
    return R"({"name": "it", "position": [0, 1, -1], "behaviours": [{"type": "Grabbable", )" +
           fields + R"(}], "children": [{"behaviours": ["Visual"]}, {"behaviours": ["Visual"]}]})";
}

glm::vec3 along_x(const Room& room) {
    return room.at("/things/it").get<Hierarchy>()->world_rotation() * glm::vec3{1, 0, 0};
}

const DrawList& list_of(Room& room) {
    return room.world.subsystem<Visuals>().draw_list();
}

const std::string ground = R"({"tags": ["floor"], "position": [0, -0.5, 0], "scale": [40, 1, 40],
                               "behaviours": ["RayTarget"]})";

}  // namespace

TEST_CASE("two hands carry and aim one object, and either can let go without a jump") {
    Room room{{"west", "east"}, pole(R"("radius": 0.4, "hands": 2)")};
    room.grab({0.3F, 1, -1});
    {
        const Probe<Grabbed> grabbed{room.at("/things/it")};
        room.hand({.hand = Hand::left, .position = glm::vec3{-0.3F, 1, -1}, .squeeze = 1});
        CHECK(grabbed.back().hands == 2);
    }
    room.save_and_load();
    const Probe<Released> released{room.at("/things/it")};
    room.move({-0.3F, 1.8F, -1});
    CHECK(near(room.position("/things/it"), {-0.3F, 1.4F, -1}));
    CHECK(near(along_x(room), {0, 1, 0}));

    Hand last = Hand::left;
    SUBCASE("the first lets go") {
        room.hand({.squeeze = 0});
    }
    SUBCASE("the first is destroyed") {
        room.at("/rig/right").destroy();
    }
    SUBCASE("the second lets go") {
        room.hand({.hand = Hand::left, .squeeze = 0});
        last = Hand::right;
    }
    room.steps(2);
    CHECK(near(room.position("/things/it"), {-0.3F, 1.4F, -1}));
    CHECK(near(along_x(room), {0, 1, 0}));
    room.hand({.hand = last, .squeeze = 0});
    REQUIRE(released.size() == 2);
    CHECK(released[0].still_held);
    CHECK_FALSE(released[1].still_held);
}

TEST_CASE("of two hands that draw far apart, the second lets go") {
    Room room{{}, pole(R"("hands": 2)")};
    room.grab(middle);
    room.hand({.hand = Hand::left, .position = middle, .squeeze = 1});
    room.hand({.hand = Hand::left, .position = glm::vec3{-2, 1, -1}});
    room.steps(60);
    CHECK(room.at("/things/it").get<Grabbable>()->grips().size() == 1);
    CHECK(near(room.position("/things/it"), middle));
}

TEST_CASE("a hand hears once that a region has taken its object away") {
    Room room{{}, R"({"name": "shed", "behaviours": ["Region"]})"};
    const Actor shed = room.at("/things/shed");
    shed.set("Region.file",
             room.write("shed.json", R"({"actors": [)" + pole(R"("radius": 1)") + "]}").string());
    shed.set("Region.target", room.at("/rig"));
    const Actor it = room.wait_for("/things/shed/it");
    room.steps(3);
    room.grab(middle);
    const Probe<Released> by_hand{room.at("/rig/right")};
    shed.set("position.x", 9000);
    room.steps(30);
    REQUIRE(it.away());
    shed.set("position.x", 0);
    room.wait_for("/things/shed/it");
    room.steps(5);
    CHECK(by_hand.size() == 1);
    CHECK_FALSE(it.get<Grabbable>()->grabber());
}

TEST_CASE("a grab point brings its pose to the hand that it is for, and leads a second hand") {
    Room room{any_lanes(), pole(R"("hands": 2, "points": [
        {"position": [0.25, 0, 0], "rotation": [0, 90, 0], "hand": "right"}, {"position": [-0.25, 0, 0]}])")};
    room.at("/things/it").set("scale", 2);
    const Grabbable& it = *room.at("/things/it").get<Grabbable>();
    room.grab(middle);
    room.hand({.hand = Hand::left, .position = glm::vec3{0.5F, 1, -1}, .squeeze = 1});
    CHECK(it.grips().empty());
    room.hand({.hand = Hand::left, .squeeze = 0});
    room.drop(middle);
    room.grab({0.55F, 1, -1});
    CHECK(near(along_x(room), {0, 0, 1}));
    CHECK(near(room.position("/things/it"), {0.55F, 1, -1.5F}));
    room.hand({.hand = Hand::left, .position = glm::vec3{0.55F, 1, -2}, .squeeze = 1});
    room.hand({.hand = Hand::left, .position = glm::vec3{-0.6F, 1, -1}});
    CHECK(near(room.position("/things/it"), {0.05F, 1, -1}));
    room.hand({.hand = Hand::left, .squeeze = 0});
    room.steps(1);
    CHECK(near(room.position("/things/it"), {0.55F, 1, -1.5F}));
}

TEST_CASE("a hand with a range fetches what it aims at") {
    Room room{{"west", "east"}, pole(R"("radius": 0.05)")};
    const Actor it = room.at("/things/it");
    room.at("/rig/right").set("Grabber.range", 4);
    glm::vec3 hand{0.1F, 1, 2};
    bool comes = false;
    SUBCASE("in range") {
        comes = true;
    }
    SUBCASE("out of range") {
        hand.z = 4;
    }
    SUBCASE("aimed past it") {
        hand.x = 1;
    }
    SUBCASE("hidden") {
        it.set("visible", false);
    }
    SUBCASE("not from afar") {
        it.set("Grabbable.from_afar", false);
    }
    room.grab(hand);
    CHECK(room.position("/things/it").z < 0);
    room.steps(30);
    CHECK((glm::distance(room.position("/things/it"), hand) < 0.051F) == comes);
}

TEST_CASE("an empty hand outlines what it would grab, in the colour of its Highlight") {
    Room room{any_lanes(), pole(R"("radius": 0.1)")};
    CHECK(list_of(room).outlines.empty());
    room.move(middle);
    const std::uint64_t hash = room.world.hash();
    REQUIRE(list_of(room).outlines.size() == 1);
    CHECK(list_of(room).outlines[0].instances.size() == 2);
    CHECK(room.world.hash() == hash);

    const Actor it = room.at("/things/it");
    it.add("Highlight");
    it.set("Highlight.color", "#00ff00");
    it.set("Highlight.shown", false);
    CHECK(near(list_of(room).outlines.at(0).color, {0, 1, 0}));
    room.grab(middle);
    CHECK(list_of(room).outlines.empty());
    it.set("Highlight.shown", true);
    it.children()[0].set("visible", false);
    room.steps(1);
    CHECK(list_of(room).outlines.at(0).instances.size() == 1);
}

TEST_CASE("a controller has one default model, unless the hand has a mesh of its own") {
    Play play{R"({"actors": [{"name": "rig", "behaviours": ["XrRig"], "children": [
        {"name": "aim", "behaviours": [{"type": "XrController", "pose": "aim"}]},
        {"name": "grip", "behaviours": ["XrController"]}]}]})"};
    const auto batches = [&play] {
        play.steps(1);
        return play.world.subsystem<Visuals>().draw_list().batches.size();
    };
    CHECK(batches() == 1);
    SUBCASE("only an aim") {
        play.at("/rig/grip").destroy();
        CHECK(batches() == 1);
    }
    SUBCASE("a hidden mesh") {
        const Actor gun = play.world.spawn({.parent = play.at("/rig/aim")});
        gun.add("Visual");
        gun.set("visible", false);
        CHECK(batches() == 0);
    }
    SUBCASE("untracked") {
        play.world.find("@xr").send(SimulateHand{.tracked = false});
        CHECK(batches() == 0);
    }
}

TEST_CASE("a teleport fades in, even in a pause, and needs room under a ray target") {
    Room room{{},
              ground + R"(, {"name": "beam", "position": [0, 1.5, -4], "scale": [9, 0.2, 6],
                                 "behaviours": ["RayTarget"]})",
              R"(, "Teleport")"};
    const auto teleport = [&room] {
        room.hand({.position = glm::vec3{0, 1, 0}, .thumbstick = glm::vec2{0, 1}});
        room.stick(0, 0);
    };
    teleport();
    CHECK(room.position("/rig") == zero);
    CHECK(list_of(room).rig->fade == 0);
    room.at("/things/beam").set("position.y", 1.9);
    teleport();
    CHECK(room.position("/rig").z < -3);
    CHECK(list_of(room).rig->fade == 1);
    room.world.pause();
    room.steps(6);
    CHECK(list_of(room).rig->fade == doctest::Approx(0.6));
    room.steps(10);
    CHECK(list_of(room).rig->fade == 0);
}

TEST_CASE("smooth movement narrows the view gradually, and it opens again") {
    Room room{{}, ground, R"(, "SmoothMove")"};
    room.stick(0, 1);
    CHECK(list_of(room).rig->vignette == doctest::Approx(1 / 15.0));
    room.steps(20);
    CHECK(list_of(room).rig->vignette == doctest::Approx(0.6));
    room.stick(0, 0);
    room.steps(20);
    CHECK(list_of(room).rig->vignette == 0);
}

}  // namespace troupe::test
