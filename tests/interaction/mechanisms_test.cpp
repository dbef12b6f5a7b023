#include "room.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/mechanisms.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

using interaction::Reached;

constexpr glm::vec3 hub{0, 1, -1};

std::string valve(const std::string& fields = "") {
    return R"({"name": "it", "position": [0, 1, -1], "behaviours": [{"type": "Grabbable", "radius": 0.2, "hands": 2},
        {"type": "Turnable", "axis": [0, 0, 1], "min": 0, "max": 1080,
         "marks": {"shut": 0, "half": 540, "open": 1080})" +
           fields + "}]}";
}

const std::string drawer = R"({"name": "it", "position": [0, 1, -1], "behaviours": [
    {"type": "Slidable", "axis": [0, 0, 1], "min": 0, "max": 0.3, "marks": {"in": 0, "out": 0.3}}]})";

glm::quat roll(float degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::vec3{0, 0, 1});
}

glm::vec3 on_rim(float degrees) {
    return hub + (roll(degrees) * glm::vec3{0.15F, 0, 0});
}

void go_round(Room& room, int from, int to) {
    for (int degrees = from; degrees != to;) {
        degrees += to > from ? 10 : -10;
        room.move(on_rim(static_cast<float>(degrees)));
    }
}

doctest::Approx angle_of(const Room& room) {
    return doctest::Approx(room.at("/things/it").value("Turnable.angle").as<double>())
        .scale(1000)
        .epsilon(1e-5);
}

std::string marks_in(const Probe<Reached>& reached) {
    std::string all;
    for (const Reached& each : reached) {
        all += each.mark + ' ';
    }
    return all;
}

}  // namespace

TEST_CASE("a hand turns a valve three times, across a save, and it stops at its end") {
    Room room{any_lanes(), valve()};
    room.grab(on_rim(0));
    go_round(room, 0, 400);
    room.save_and_load();
    const Probe<Reached> reached{room.at("/things/it")};
    go_round(room, 400, 810);
    CHECK(angle_of(room) == 810);
    CHECK(near(room.position("/things/it"), hub));
    CHECK(near(room.at("/things/it").get<Hierarchy>()->rotation() * glm::vec3{1, 0, 0}, {0, 1, 0}));
    go_round(room, 810, 1120);
    CHECK(angle_of(room) == 1080);
    CHECK(marks_in(reached) == "half open ");
    go_round(room, 1120, 1080);
    CHECK(angle_of(room) == 1080);
    go_round(room, 1080, 1000);
    CHECK(angle_of(room) == 1000);
}

TEST_CASE("a wheel is turned by a player who rides with it at speed") {
    Room room{{}, valve()};
    room.grab(on_rim(0));
    for (int step = 1; step <= 9; ++step) {
        for (const char* rider : {"/rig", "/things"}) {
            room.at(rider).set("position.x", step);
        }
        room.move(on_rim(static_cast<float>(step) * 10));
    }
    CHECK(angle_of(room) == 90);
}

TEST_CASE("a knob that is held at its axis is turned by twisting") {
    Room room{{}, valve()};
    room.grab(hub + glm::vec3{0.01F, 0, 0.05F});
    for (const float degrees : {40.0F, 80.0F, 120.0F}) {
        room.hand(
            {.position = hub + glm::vec3{0, degrees / 1000, 0.05F}, .rotation = roll(degrees)});
    }
    CHECK(angle_of(room) == 120);
}

TEST_CASE("two hands turn a wheel together") {
    Room room{{}, valve()};
    room.grab(on_rim(0));
    room.hand({.hand = Hand::left, .position = on_rim(180), .squeeze = 1});
    room.world.find("@xr").send(SimulateHand{.hand = Hand::left, .position = on_rim(230)});
    room.move(on_rim(50));
    CHECK(angle_of(room) == 50);
    room.hand({.squeeze = 0});
    room.hand({.hand = Hand::left, .position = on_rim(250)});
    CHECK(angle_of(room) == 70);
}

TEST_CASE("detents buzz once each, and letting go takes the nearest") {
    Room room{any_lanes(), valve(R"(, "detent": 30)")};
    const Probe<Vibrate> buzzes{room.at("/rig/right")};
    room.grab(on_rim(0));
    go_round(room, 0, 90);
    for (const float degrees : {89.5F, 90.5F, 89.5F, 100.0F}) {
        room.move(on_rim(degrees));
    }
    CHECK(buzzes.size() == 3);
    room.hand({.squeeze = 0});
    CHECK(angle_of(room) == 90);
}

TEST_CASE("setting an angle turns the actor, keeps to the stops, and passes the marks in order") {
    Room room{{}, valve(R"(, "angle": 90)")};
    const Actor it = room.at("/things/it");
    const Probe<Reached> reached{it};
    const auto right = [it] { return it.get<Hierarchy>()->rotation() * glm::vec3{1, 0, 0}; };
    CHECK(near(right(), {0, 1, 0}));
    it.set("Turnable.angle", 5000);
    CHECK(angle_of(room) == 1080);
    it.set("Turnable.angle", -1);
    it.set("Turnable.angle", 0.1);
    it.set("Turnable.angle", 0);
    room.steps(1);
    CHECK(marks_in(reached) == "half open half shut ");
    it.set("Turnable.min", 90);
    it.set("rotation", yaw(90));
    room.steps(1);
    CHECK(near(it.get<Hierarchy>()->rotation() * glm::vec3{0, 0, 1}, {1, 0, 0}));
    CHECK(near(right(), {0, 1, 0}));
}

TEST_CASE("a bound angle follows its source") {
    Room room{{}, valve() + R"(, {"name": "gear", "behaviours": ["Turnable"],
        "bindings": [{"property": "Turnable.angle", "from": "../it:Turnable.angle"}]})"};
    room.grab(on_rim(0));
    go_round(room, 0, 400);
    CHECK(angle_of(room) == room.at("/things/gear").value("Turnable.angle").as<double>());
}

TEST_CASE("a drawer slides in metres under a scaled and turned parent, and the hand slips off") {
    Room room{any_lanes(), drawer};
    room.at("/things").set("scale", 2);
    room.at("/things").set("rotation", yaw(90));
    const Probe<Reached> reached{room.at("/things/it")};
    const Probe<Released> released{room.at("/things/it")};
    room.grab({-2, 2, 0});
    room.move({-1.8F, 2.1F, 0.1F});
    CHECK(near(room.position("/things/it"), {-1.8F, 2, 0}));
    room.move({-1, 2, 0});
    room.steps(30);
    CHECK(near(room.position("/things/it"), {-1.7F, 2, 0}));
    CHECK(marks_in(reached) == "out ");
    REQUIRE(released.size() == 1);
    CHECK(released[0].cancelled);
    room.at("/things/it").set("position.y", 2);
    room.steps(1);
    CHECK(near(room.position("/things/it"), {-1.7F, 4, 0}));
}

TEST_CASE("a mechanism is not moved while it is disabled, or by a jump, and is never seated") {
    Room room{{}, drawer + R"(, {"position": [0, 1.05, -1], "behaviours": ["Socket"]})"};
    room.grab(hub);
    SUBCASE("disabled") {
        room.at("/things/it").set("Slidable.enabled", false);
        room.move(hub + glm::vec3{0, 0, 0.2F});
    }
    SUBCASE("pause") {
        room.world.pause();
        room.move(hub + glm::vec3{0, 0, 0.2F});
        room.world.pause(false);
        room.steps(2);
    }
    SUBCASE("load") {
        const AssetPath slot{(room.path() / "slot").string()};
        room.world.find("@world").send(SaveGame{slot});
        room.steps(1);
        room.move(hub + glm::vec3{0, 0, 0.2F});
        room.world.find("@world").send(LoadGame{slot});
        room.steps(3);
    }
    SUBCASE("teleport") {
        room.at("/rig").set("position.z", 3);
        room.steps(1);
    }
    room.hand({.squeeze = 0});
    CHECK(near(room.position("/things/it"), hub));
}

TEST_CASE("check finds a mechanism that cannot work, and a wire for a mark that it lacks") {
    const auto faults = [](const std::string& fields, const std::string& mark = "a") {
        return faults_in(
            R"({"actors": [{"behaviours": ["Counter", {"type": "Turnable", "marks": {"a": 5})" +
            fields + R"(}], "wires": [{"on": "Reached", "when": {"mark": ")" + mark +
            R"("}, "send": "Count"}]}]})");
    };
    CHECK(faults("") == "");
    CHECK_SAYS(faults(R"(, "axis": [0, 0, 0])"), "needs a direction");
    CHECK_SAYS(faults(R"(, "min": 9, "max": 1)"), "must not be above");
    CHECK_SAYS(faults(R"(, "max": 1)"), "beyond an end stop");
    CHECK_SAYS(faults("", "b"), R"(has the mark "b")");
}

}  // namespace troupe::test
