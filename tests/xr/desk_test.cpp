#include "booth.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/matrix.hpp>

namespace troupe::test {
namespace {

struct AtDesk : Booth {
    template <class M>
    void use(const M& message) {
        world.post(world.find("@input"), message);
        world.step();
    }

    [[nodiscard]] bool held(Hand hand, ControllerButton button) const {
        return xr.button(hand, button).value;
    }
};

}  // namespace

TEST_CASE("the hand is drawn under the cursor, at the reach that the wheel sets") {
    AtDesk desk;
    desk.use(InputResize{{800, 800}});
    desk.use(InputPointer{.position = {0.75F, 0.1F}});
    const DrawCamera view =
        desk.world.subsystem<Visuals>().draw_list().camera.value_or(DrawCamera{});
    const glm::vec4 clip =
        view.projection(1) * glm::inverse(view.pose) * glm::vec4{desk.position("/rig/right"), 1};
    CHECK(near({clip.x / clip.w, clip.y / clip.w, 0}, {0.5F, 0.8F, 0}));

    const auto reach = [&desk] {
        return glm::distance(desk.position("/rig/right"), desk.position("/rig/head"));
    };
    CHECK(reach() == doctest::Approx(0.55));
    desk.use(InputScroll{{0, 1}});
    CHECK(reach() == doctest::Approx(0.55 * 1.08));
}

TEST_CASE("keys work one hand, and the other keeps hold") {
    AtDesk desk;
    desk.use(InputButton{Button::space});
    desk.use(InputButton{Button::tab});
    desk.use(InputButton{Button::space, false});
    desk.use(InputButton{Button::mouse_left});
    desk.use(InputButton{Button::up});
    CHECK(desk.held(Hand::right, ControllerButton::squeeze));
    CHECK(desk.held(Hand::left, ControllerButton::trigger));
    CHECK(!desk.held(Hand::right, ControllerButton::trigger));
    CHECK(desk.xr.axis(Hand::left, ControllerAxis::thumbstick_y).value == 1);
    desk.use(InputButton{Button::b});
    CHECK(desk.xr.hand_joints(Hand::left).size() == 26);
}

TEST_CASE("the head turns and walks, and takes the hands along") {
    AtDesk desk;
    desk.use(InputButton{Button::mouse_right});
    desk.use(InputPointer{.delta = {glm::radians(90.0F) / 0.004F, 0}});
    desk.use(InputButton{Button::w});
    desk.steps(59);
    CHECK(near(desk.position("/rig/head"), {1.5F, 1.6F, 0}));
    CHECK(near(desk.position("/rig/right"), {1.95F, 1.4F, 0.2F}));
}

TEST_CASE("a window that loses the focus cancels what the keys held") {
    AtDesk desk;
    desk.use(InputButton{Button::space});
    const Probe<XrButton> buttons{desk.at("/rig/right")};
    desk.use(InputButton{.button = Button::space, .pressed = false, .cancelled = true});
    desk.use(InputFocus{false});
    desk.use(InputFocus{true});
    REQUIRE(buttons.size() == 1);
    CHECK(buttons[0].cancelled);
    desk.use(InputButton{Button::space});
    CHECK(desk.held(Hand::right, ControllerButton::squeeze));
}

TEST_CASE("hands that messages work do not depend on the window's focus") {
    AtDesk desk;
    const Actor xr = desk.at("@xr");
    xr.send(SimulateHand{.hand = Hand::left, .squeeze = 1});
    desk.use(InputFocus{false});
    CHECK(desk.held(Hand::left, ControllerButton::squeeze));
    xr.send(SimulateHand{.hand = Hand::left, .trigger = 1});
    desk.steps(1);
    CHECK(desk.held(Hand::left, ControllerButton::trigger));
}

TEST_CASE("a hand that the mouse swung keeps its speed for a moment, and then rests") {
    AtDesk desk;
    desk.use(InputPointer{.position = {0.4F, 0.5F}});
    desk.steps(60);
    for (int step = 1; step <= 10; ++step) {
        desk.use(InputPointer{.position = {0.4F + (0.02F * static_cast<float>(step)), 0.5F}});
    }
    desk.steps(1);
    CHECK(desk.xr.hand_motion(Hand::right).linear_velocity.value_or(glm::vec3{0}).x > 1);
    desk.steps(60);
    CHECK(desk.xr.hand_motion(Hand::right).linear_velocity == glm::vec3{0});
}

TEST_CASE("the desk still works after the scene is loaded again") {
    AtDesk desk;
    desk.world.post(desk.world.find("@world"), LoadScene{{desk.path() / "scene.json"}});
    desk.steps(2);
    desk.use(InputButton{Button::space});
    CHECK(desk.held(Hand::right, ControllerButton::squeeze));
}

TEST_CASE("the keys are listed in a window, for the simulator alone, until they are hidden") {
    AtDesk desk;
    const auto text = [&desk](bool in_window) {
        Canvas canvas{.in_window = in_window};
        desk.world.frame({.canvas = &canvas});
        const DrawList& list = desk.world.subsystem<Visuals>().draw_list();
        return list.labels.empty() ? "" : list.labels.back().text;
    };
    CHECK_SAYS(text(true), "Space: squeeze");
    CHECK(text(false).empty());
    SUBCASE("hidden") {
        desk.use(InputButton{Button::h});
    }
    SUBCASE("in a headset") {
        desk.step(runtime_sample());
    }
    CHECK(text(true).empty());
}

}  // namespace troupe::test
