#include "booth.hpp"

#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

constexpr ControllerButton trigger = ControllerButton::trigger;

}  // namespace

TEST_CASE("a button reaches the controllers of its hand alone, on any lane") {
    for (const char* lane : {"main", "player"}) {
        Booth booth{"", lane};
        const Probe<XrButton> left{booth.at("/rig/left")};
        const Probe<XrButton> right{booth.at("/rig/right")};
        booth.step(SimulateHand{.hand = Hand::left, .primary = true});
        booth.step(SimulateHand{.hand = Hand::left, .position = glm::vec3{1, 2, 3}});
        REQUIRE(left.size() == 1);
        CHECK(left[0].hand == Hand::left);
        CHECK(left[0].button == ControllerButton::primary);
        CHECK(left[0].pressed);
        CHECK(right.size() == 0);
        CHECK(near(booth.position("/rig/left"), {1, 2, 3}));
        CHECK(booth.log.empty());
    }
}

TEST_CASE("a trembling trigger presses once, and every movement is an axis") {
    Booth booth;
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    const Probe<XrAxis> axes{booth.at("/rig/right")};
    const Probe<XrTouch> touches{booth.at("/rig/right")};
    for (const float pull : {0.55F, 0.65F, 0.45F, 0.65F, 0.45F}) {
        booth.step(SimulateHand{.trigger = pull});
    }
    CHECK(buttons.size() == 1);
    CHECK(axes.size() == 5);
    CHECK(touches.size() == 1);
    booth.step(SimulateHand{.trigger = 0.35F});
    REQUIRE(buttons.size() == 2);
    CHECK(!buttons[1].pressed);
    CHECK(!buttons[1].cancelled);
}

TEST_CASE("a control is toggled for one step, even if it went down and up within it") {
    Booth booth;
    CHECK(!booth.xr.button(Hand::right, trigger).toggled);
    booth.step(SimulateHand{.trigger = 1, .thumbstick = glm::vec2{0, 0.5F}});
    CHECK(booth.xr.button(Hand::right, trigger).value);
    CHECK(booth.xr.button(Hand::right, trigger).toggled);
    CHECK(booth.xr.touch(Hand::right, ControllerButton::thumbstick).toggled);
    CHECK(booth.xr.axis(Hand::right, ControllerAxis::thumbstick_y).value == 0.5F);
    CHECK(!booth.xr.axis(Hand::right, ControllerAxis::thumbstick_x).toggled);
    booth.steps(1);
    CHECK(booth.xr.button(Hand::right, trigger).value);
    CHECK(!booth.xr.button(Hand::right, trigger).toggled);

    booth.world.post(booth.xr.actor(), SimulateHand{.menu = true});
    booth.step(SimulateHand{.menu = false});
    CHECK(!booth.xr.button(Hand::right, ControllerButton::menu).value);
    CHECK(booth.xr.button(Hand::right, ControllerButton::menu).toggled);
}

TEST_CASE("losing focus gives one cancelled release, and the button must come up to count again") {
    Booth booth;
    booth.step(SimulateHand{.trigger = 1});
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    const Probe<XrFocus> focus{booth.at("/rig")};
    const Probe<XrSessionChanged> session{booth.at("/rig")};
    booth.step(SimulateFocus{false});
    booth.steps(3);
    REQUIRE(buttons.size() == 1);
    CHECK(buttons[0].cancelled);
    CHECK(!buttons[0].pressed);
    CHECK(!booth.xr.button(Hand::right, trigger).value);
    CHECK(booth.xr.axis(Hand::right, ControllerAxis::trigger).value == 0);
    REQUIRE(focus.size() == 1);
    CHECK(!focus[0].focused);
    REQUIRE(session.size() == 1);
    CHECK(session[0].status == XrStatus::visible);

    booth.step(SimulateFocus{true});
    booth.step(SimulateHand{.trigger = 0});
    CHECK(buttons.size() == 1);
    booth.step(SimulateHand{.trigger = 1});
    CHECK(buttons.size() == 2);
    CHECK(booth.log.empty());
}

TEST_CASE("a controller that goes away, or a runtime that ends, cancels what was held") {
    Booth booth;
    xr::Sample held = runtime_sample();
    held.right.pressed = {ControllerButton::primary};
    booth.step(held);
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    SUBCASE("the controller") {
        held.right.profile.clear();
        booth.step(held);
    }
    SUBCASE("the runtime") {
        booth.step(xr::Sample{.backend = XrBackend::openxr});
    }
    SUBCASE("the back end") {
        booth.step(xr::Sample{.backend = XrBackend::simulator});
    }
    REQUIRE(buttons.size() == 1);
    CHECK(buttons[0].cancelled);
}

TEST_CASE("a bare hand has 26 joints, no buttons, and a pinch for a trigger") {
    Booth booth;
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    CHECK(booth.xr.hand_joints(Hand::right).empty());
    booth.step(SimulateHand{.primary = true, .bare = true, .pinch = 0.5F});
    CHECK(booth.xr.hand_joints(Hand::right).size() == 26);
    CHECK(booth.xr.controller_profile(Hand::right).empty());
    CHECK(buttons.size() == 0);
    booth.step(SimulateHand{.pinch = 0.7F});
    REQUIRE(buttons.size() == 1);
    CHECK(buttons[0].button == trigger);
    booth.step(SimulateHand{.tracked = false});
    REQUIRE(buttons.size() == 2);
    CHECK(buttons[1].cancelled);
}

TEST_CASE("a disabled or removed controller neither follows nor hears") {
    Booth booth;
    booth.steps(1);
    const glm::vec3 before = booth.position("/rig/right");
    const Probe<XrButton> buttons{booth.at("/rig/right")};
    SUBCASE("disabled") {
        booth.at("/rig/right").set("XrController.enabled", false);
    }
    SUBCASE("removed") {
        booth.at("/rig/right").remove<XrController>();
    }
    booth.step(SimulateHand{.position = glm::vec3{5}, .primary = true});
    CHECK(buttons.size() == 0);
    CHECK(booth.position("/rig/right") == before);
}

TEST_CASE("a vibration lasts its time, can be stopped, and reaches a runtime in order") {
    Booth booth;
    ext::XrTracking::report(booth.xr, runtime_sample());
    booth.at("/rig/left").send(Vibrate{.seconds = 0.11F, .frequency = 200, .amplitude = 0.5F});
    booth.steps(7);
    CHECK(booth.xr.vibrating(Hand::left));
    CHECK(!booth.xr.vibrating(Hand::right));
    booth.steps(1);
    CHECK(!booth.xr.vibrating(Hand::left));

    booth.at("/rig/left").send(Vibrate{.seconds = 9});
    booth.at("/rig/left").send(Vibrate{.seconds = 0});
    booth.steps(1);
    CHECK(!booth.xr.vibrating(Hand::left));
    const auto asked = ext::XrTracking::take_vibrations(booth.xr);
    REQUIRE(asked.size() == 3);
    CHECK(asked[0].second.frequency == 200);
    CHECK(asked[2].second.seconds == 0);
}

TEST_CASE("going on from a save in the middle of a press gives the same hashes") {
    Booth booth;
    booth.step(SimulateHand{.position = glm::vec3{1}, .trigger = 1});
    booth.step(SimulateHand{.hand = Hand::left, .bare = true, .pinch = 1});
    const std::string file = booth.write("game.save", "");
    save_game(booth.world, file);
    World loaded{stock_registry()};
    load_scene(loaded, file);
    CHECK(loaded.hash() == booth.world.hash());

    const Probe<XrButton> buttons{loaded.find("/rig/right")};
    const Probe<XrButton> same{booth.at("/rig/right")};
    for (World* world : {&booth.world, &loaded}) {
        world->post(world->find("@xr"), SimulateHand{.position = glm::vec3{2}, .trigger = 0});
        world->step();
    }
    CHECK(buttons.size() == 1);
    CHECK(loaded.hash() == booth.world.hash());
}

}  // namespace troupe::test
