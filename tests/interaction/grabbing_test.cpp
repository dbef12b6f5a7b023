#include "interaction/room.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/grabber.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/behaviours/visual.hpp>

#include <functional>

using namespace troupe;
using namespace troupe::test;

namespace {

constexpr const char* cup = R"({"name": "cup", "position": [0, 1, -1],
                                "behaviours": [{"type": "Grabbable", "radius": 0.5}]})";
constexpr const char* cup_and_sockets = R"(
    {"name": "cup", "position": [0, 1, -1], "tags": ["cup"], "behaviours": ["Grabbable"]},
    {"name": "fork", "position": [0, 1, -2], "behaviours": ["Grabbable"]},
    {"name": "saucer", "position": [2, 1, 0], "rotation": [0, 90, 0], "scale": 2,
     "behaviours": [{"type": "Socket", "tag": "cup"}]},
    {"name": "hook", "position": [3, 1, 0], "behaviours": ["Socket"]})";
constexpr glm::vec3 by_cup{0, 1, -1};

class Witness : public Behaviour {
public:
    glm::vec3 saw{0};

    static void describe(BehaviourType<Witness>& type) { type.name("Witness").needs<Hierarchy>(); }

    void update(float /*dt*/) override { saw = actor().get<Hierarchy>()->world_position(); }
};

}  // namespace

TEST_CASE("a squeeze takes the nearest object in reach, which keeps its offset and its parent") {
    Room room{any_lanes(), R"(
        {"name": "far", "position": [0.14, 1, 0], "behaviours": ["Grabbable"]},
        {"name": "near", "position": [0, 1, -0.1], "rotation": [0, 30, 0], "behaviours": ["Grabbable"]},
        {"name": "off", "position": [0, 1, 0], "behaviours": [{"type": "Grabbable", "enabled": false}]})"};
    const Actor object = room.at("/things/near");
    const Probe<Grabbed> at_object{object};
    const Probe<Grabbed> at_hand{room.at("/rig/right")};
    room.grab({0, 1.12F, 0});
    room.move({0, 1, 0});
    CHECK(at_hand.empty());

    room.drop({0, 1, 0});
    room.grab({0, 1, 0});
    REQUIRE(at_hand.size() == 1);
    CHECK(at_hand[0].object == object);
    CHECK(at_object.size() == 1);
    room.hand({.position = glm::vec3{1, 2, 3}, .rotation = yaw(90)});
    CHECK(near(room.position("/things/near"), {0.9F, 2, 3}));
    CHECK(near(object.get<Hierarchy>()->rotation() * glm::vec3{1, 0, 0},
               yaw(120) * glm::vec3{1, 0, 0}));
    room.hand({.squeeze = 0});
    room.move(zero);
    CHECK(near(room.position("/things/near"), {0.9F, 2, 3}));
}

TEST_CASE("a bare hand grabs with its pinch, and a controller's trigger does not") {
    Room room{{}, cup};
    const auto& grabber = *room.at("/rig/right").get<Grabber>();
    room.hand({.position = by_cup, .trigger = 1});
    CHECK(!grabber.held());
    room.hand({.trigger = 0, .bare = true});
    room.hand({.pinch = 1});
    CHECK(grabber.held() == room.at("/things/cup"));
    room.hand({.pinch = 0});
    CHECK(!grabber.held());
}

TEST_CASE("the other hand takes an object over, and the first then has no say") {
    Room room{any_lanes(), cup};
    const Probe<Released> released{room.at("/things/cup")};
    room.grab(by_cup);
    room.hand({.hand = Hand::left, .position = glm::vec3{-0.2F, 1, -1}, .squeeze = 1});
    REQUIRE(released.size() == 1);
    CHECK(released[0].cancelled);
    CHECK(released[0].grabber == room.at("/rig/right"));
    room.drop({4, 4, 4});
    room.hand({.hand = Hand::left, .position = zero});
    CHECK(released.size() == 1);
    CHECK(near(room.position("/things/cup"), {0.2F, 0, 0}));
}

TEST_CASE("the hand, its children and what it holds are all drawn at x=N in frame N") {
    Room room{any_lanes(), R"({"name": "cup", "position": [0, 1, -0.1],
        "behaviours": ["Grabbable", "Visual"], "children": [{"behaviours": ["Visual"]}]})",
              R"(, "Visual")"};
    room.world.spawn<Visual>({.parent = room.at("/rig/right"), .position = glm::vec3{0, 1, 0}});
    room.grab({0, 1, 0});
    for (const float n : {1.0F, 2.0F, 3.0F}) {
        room.move({n, 1, 0});
        for (const float blend : {0.0F, 0.3F, 1.0F}) {
            const std::vector<DrawInstance> all = room.drawn(blend);
            CHECK(all.size() == 4);
            for (const DrawInstance& each : all) {
                CHECK(each.world[3].x == doctest::Approx(n));
            }
        }
        room.save_and_load();
    }
}

TEST_CASE("a held object is in place before behaviours update, while the rig moves too") {
    Registry registry = stock_registry();
    registry.add<Witness>();
    Play play{R"({"actors": [
        {"name": "cup", "position": [0, 1, 0], "behaviours": ["Grabbable", "Witness"]},
        {"name": "rig", "lane": "west", "behaviours": ["XrRig"], "children": [
          {"name": "hand", "behaviours": ["Grabber", {"type": "SmoothMove", "speed": 60}]}]}]})",
              registry};
    play.at("@xr").send(SimulateHand{.position = glm::vec3{0, 1, 0}, .squeeze = 1});
    play.steps(1);
    play.at("@xr").send(
        SimulateHand{.position = glm::vec3{2, 1, 0}, .thumbstick = glm::vec2{0, 1}});
    play.steps(1);
    CHECK(near(play.at("/cup").get<Witness>()->saw, {2, 1, -1}));
}

TEST_CASE("an object 0.5 m out from a hand that turns at 2 rad/s leaves at 1 m/s on the tangent") {
    Room room{any_lanes(), cup};
    const Probe<Released> released{room.at("/things/cup")};
    room.grab({0, 1, -0.5F});
    const auto turned = [](int steps) { return yaw(glm::degrees(static_cast<float>(steps) / 30)); };
    for (int step = 1; step <= 10; ++step) {
        room.hand({.rotation = turned(step), .squeeze = step < 10 ? 1 : 0});
    }
    REQUIRE(released.size() == 1);
    CHECK(!released[0].cancelled);
    CHECK(near(released[0].linear_velocity, turned(10) * glm::vec3{-1, 0, 0}));
    CHECK(near(released[0].angular_velocity, {0, 2, 0}));
}

TEST_CASE("a throw turns with the rig") {
    Room room{any_lanes(), cup};
    room.at("/rig").set("rotation", yaw(180));
    const Probe<Released> released{room.at("/things/cup")};
    room.grab({0, 1, 1});
    room.hand({.squeeze = 0,
               .linear_velocity = glm::vec3{0, 1, -3},
               .angular_velocity = glm::vec3{2, 0, 0}});
    CHECK(near(released.back().linear_velocity, {0, 1, 3}));
    CHECK(near(released.back().angular_velocity, {-2, 0, 0}));
}

TEST_CASE("a teleport carries what is held, and adds no speed to it") {
    const Lanes lanes = any_lanes();
    for (const bool at_once : {false, true}) {
        CAPTURE(at_once);
        Room room{lanes, std::string{cup} + R"(, {"tags": ["floor"],
                  "behaviours": [{"type": "RayTarget", "size": [40, 0, 40]}]})",
                  R"(, "Teleport")"};
        room.at("/things/cup").add<Visual>();
        const Probe<Released> released{room.at("/things/cup")};
        room.grab(by_cup);
        room.stick(0, 1);
        static_cast<void>(room.drawn());
        room.hand({.squeeze = at_once ? 0 : 1, .thumbstick = glm::vec2{0}});
        CHECK(near(room.drawn(0.1F).at(0).world[3], room.position("/rig/right")));
        room.hand({.squeeze = 0});
        CHECK(near(room.position("/things/cup"), room.position("/rig/right")));
        CHECK(room.position("/things/cup").z < -4.9F);
        CHECK(released.back().linear_velocity == zero);
    }
}

TEST_CASE("100 grabs under a parent scaled (1, 3, 1) leave an object's scale as it was") {
    Room room{{}, R"({"name": "cup", "scale": [0.1, 0.2, 0.3], "behaviours": ["Grabbable"]})"};
    room.at("/things").set("scale", glm::vec3{1, 3, 1});
    const auto& pose = *room.at("/things/cup").get<Hierarchy>();
    const glm::quat tilt = glm::angleAxis(0.7F, glm::normalize(glm::vec3{1, 2, 3}));
    for (int grab = 0; grab < 100; ++grab) {
        const bool out = grab % 2 == 0;
        room.grab(pose.world_position());
        room.hand({.position = out ? by_cup : zero, .rotation = out ? tilt : yaw(0), .squeeze = 0});
        REQUIRE(near(pose.world_position(), out ? by_cup : zero));
    }
    CHECK(pose.scale() == glm::vec3{0.1F, 0.2F, 0.3F});
    CHECK(near(pose.world_matrix() * glm::vec4{1, 1, 1, 0}, {0.1F, 0.6F, 0.3F}));
}

TEST_CASE("a held object gets its hand's controls, back at rest when it is let go") {
    Room room{any_lanes(), cup};
    const Actor object = room.at("/things/cup");
    const Probe<XrButton> buttons{object};
    const Probe<XrTouch> touches{object};
    const Probe<XrAxis> axes{object};
    const Probe<XrAction> actions{object};
    room.hand({.position = by_cup, .primary = true, .squeeze = 1});
    room.hand({.primary = false, .trigger = 1});
    room.at("/rig/right").send(XrAction{.name = "pad"});
    object.send(Vibrate{.seconds = 1});
    room.steps(1);
    CHECK(room.world.subsystem<Xr>().vibrating(Hand::right));
    CHECK(!room.world.subsystem<Xr>().vibrating(Hand::left));
    CHECK(actions.size() == 1);
    REQUIRE(buttons.size() == 1);
    CHECK(buttons[0].button == ControllerButton::trigger);
    CHECK(touches.back().touched);
    CHECK(axes.back().value == 1);

    room.hand({.squeeze = 0});
    room.hand({.trigger = 0});
    REQUIRE(buttons.size() == 2);
    CHECK((!buttons[1].pressed && buttons[1].cancelled));
    CHECK(!touches.back().touched);
    CHECK(axes.back().axis == ControllerAxis::trigger);
    CHECK(axes.back().value == 0);
}

TEST_CASE("a hold that is broken off ends in one cancelled release, with no throw and no seating") {
    const std::vector<std::function<void(Room&)>> breaks{
        [](Room& room) { room.world.find("@xr").send(SimulateFocus{false}); },
        [](Room& room) { room.world.find("@xr").send(SimulateHand{.tracked = false}); },
        [](Room& room) { room.at("/rig/right").set("Grabber.enabled", false); },
        [](Room& room) { room.at("/rig/right").set("XrController.enabled", false); },
        [](Room& room) { room.at("/things/cup").set("Grabbable.enabled", false); },
        [](Room& room) { room.at("/rig/right").remove<Grabber>(); },
        [](Room& room) { room.at("/things/cup").remove<Grabbable>(); },
        [](Room& room) { room.at("/rig").destroy(); }};
    const Lanes lanes = any_lanes();
    for (std::size_t index = 0; index < breaks.size(); ++index) {
        CAPTURE(index);
        Room room{lanes, cup_and_sockets};
        const Probe<Released> released{room.at("/things/cup")};
        const Probe<XrButton> buttons{room.at("/things/cup")};
        room.grab(by_cup);
        room.hand({.position = glm::vec3{3, 1, 0}, .trigger = 1, .linear_velocity = by_cup});
        breaks[index](room);
        room.steps(2);
        REQUIRE(released.size() == 1);
        CHECK(released[0].cancelled);
        CHECK(released[0].linear_velocity == zero);
        CHECK(buttons.size() == 2);
        CHECK(!room.at("/things/hook").get<Socket>()->seated());
        room.drop(zero);
        CHECK(released.size() == 1);
        CHECK(near(room.position("/things/cup"), {3, 1, 0}));
    }
}

TEST_CASE("a hand hears that what it held has died, across a save too, and can grab again") {
    Room room{any_lanes(), cup_and_sockets};
    room.grab(by_cup);
    room.at("/things/cup").destroy();
    room.save_and_load();
    const Probe<Released> released{room.at("/rig/right")};
    room.steps(2);
    REQUIRE(released.size() == 1);
    CHECK(released[0].cancelled);
    room.drop(zero);
    room.grab({0, 1, -2});
    CHECK(room.at("/rig/right").get<Grabber>()->held() == room.at("/things/fork"));
}

TEST_CASE("going on from a save made while holding is the same as never stopping") {
    const Lanes lanes = any_lanes();
    const auto play = [&](bool saves) {
        Room room{lanes, cup_and_sockets, R"(, "Pointer", "Teleport", "SnapTurn")"};
        room.grab({0.05F, 1, -1});
        room.hand({.trigger = 1});
        if (saves) {
            room.save_and_load();
        }
        room.drop({2, 1, 0});
        if (saves) {
            room.save_and_load();
        }
        room.at("/things/saucer").set("position", zero);
        room.steps(1);
        CHECK(near(room.position("/things/cup"), zero));
        return room.world.hash();
    };
    CHECK(play(true) == play(false));
}

TEST_CASE("a socket seats what is let go near it, and says when it is taken out") {
    Room room{any_lanes(), cup_and_sockets};
    const Actor object = room.at("/things/cup");
    const Actor socket = room.at("/things/saucer");
    const Probe<Released> released{object};
    const Probe<Socketed> at_object{object};
    const Probe<Socketed> at_socket{socket};
    const Probe<Socketed> at_hand{room.at("/rig/right")};
    const Probe<Unsocketed> taken{socket};
    room.grab(by_cup);
    room.drop({2.11F, 1, 0});
    CHECK(at_object.empty());
    room.grab({2.11F, 1, 0});
    room.drop({2.09F, 1, 0});
    CHECK((at_object.size() == 1 && at_socket.size() == 1 && at_hand.size() == 1));
    CHECK(released.back().socketed);
    CHECK(released.back().linear_velocity == zero);
    CHECK(near(room.position("/things/cup"), {2, 1, 0}));
    CHECK(near(object.get<Hierarchy>()->world_matrix()[0], {0, 0, -1}));

    socket.set("Socket.locks", true);
    room.grab({2, 1, 0});
    room.drop(zero);
    CHECK(socket.get<Socket>()->seated() == object);
    socket.set("Socket.locks", false);
    room.grab({2, 1, 0});
    room.drop(zero);
    CHECK(taken.size() == 1);
    CHECK(!socket.get<Socket>()->seated());
    CHECK(near(room.position("/things/cup"), zero));
}

TEST_CASE("a socket refuses the wrong tag, a second object, and anything while it is disabled") {
    Room room{{}, cup_and_sockets};
    const Actor hook = room.at("/things/hook");
    const Probe<Socketed> seated{room.at("/rig/right")};
    const auto bring = [&](const char* object, glm::vec3 to) {
        room.grab(room.position(object));
        room.drop(to);
        CHECK(near(room.position(object), to));
    };
    bring("/things/fork", {2.05F, 1, 0});
    hook.set("Socket.enabled", false);
    bring("/things/fork", {3.05F, 1, 0});
    CHECK(seated.empty());
    hook.set("Socket.enabled", true);
    bring("/things/fork", {3, 1, 0});
    bring("/things/cup", {3.05F, 1, 0});
    CHECK(seated.size() == 1);

    SUBCASE("until what it has dies") {
        const Probe<Unsocketed> emptied{hook};
        room.at("/things/fork").destroy();
        bring("/things/cup", {3, 1, 0});
        CHECK(emptied.size() == 1);
        CHECK(seated.size() == 2);
    }
    SUBCASE("and frees what it has when it dies") {
        const Probe<Unsocketed> freed{room.at("/things/fork")};
        hook.destroy();
        room.steps(2);
        CHECK(freed.size() == 1);
    }
}

TEST_CASE("seated parts move with a held assembly, and nothing is fixed to what it carries") {
    Room room{{}, R"(
        {"name": "bolt", "position": [1, 0, 0], "behaviours": ["Grabbable"],
         "children": [{"name": "thread", "position": [0, -1, 0], "behaviours": ["Socket"]}]},
        {"name": "plate", "behaviours": ["Grabbable", "Socket"],
         "children": [{"name": "hole", "position": [0, 1, 0], "behaviours": ["Socket"]}]})"};
    const Probe<Socketed> seated{room.at("/rig/right")};
    room.at("/rig").add<Grabbable>();
    room.grab({1, 0, 0});
    room.drop({0, 1, 0});
    room.grab(zero);
    room.move({0, 0, 5});
    CHECK(near(room.position("/things/bolt"), {0, 1, 5}));
    room.hand({.squeeze = 0});
    CHECK(seated.size() == 1);
    CHECK(room.position("/rig") == zero);
}
