#include <troupe/behaviours/input.hpp>
#include <troupe/core.hpp>
#include <troupe/platform/canvas.hpp>

#include <doctest/doctest.h>

namespace troupe {
namespace {

class Player : public Behaviour {
public:
    std::vector<std::string> heard;
    float last_value = 0;

    static void describe(BehaviourType<Player>& type) {
        type.name("Player").needs<Input>().handles<&Player::act>().handles<&Player::read>();
    }

private:
    void read(const TextTyped& typed) { heard.push_back('"' + typed.text + '"'); }

    void act(const Action& action) {
        last_value = action.value;
        if (action.name == "fire" || action.name == "walk") {
            CHECK(action.value == (action.pressed ? 1 : 0));
        }
        heard.push_back((action.pressed ? "+" : "-") + action.name + (action.cancelled ? "!" : ""));
    }
};

struct Desk {
    World world{Registry{}.add<Player>(), {.on_error = OnError::rethrow}};
    Player& player = *world.spawn<Player>().get<Player>();
    Input& input = world.subsystem<Input>();

    Desk() {
        input.actions = {{"fire", {Button::space, Button::mouse_left}},
                         {"walk", {Button::w}},
                         {"climb", {PadAxis::pad_left_up}},
                         {"slide", {PadAxis::pad_left_right}},
                         {"brake", {PadAxis::pad_right_trigger, Button::b}},
                         {"turn", {MouseAxis::mouse_move_right}},
                         {"next", {MouseAxis::mouse_wheel_up}}};
    }

    bool asks_for_the_mouse() {
        Canvas canvas;
        world.frame({.canvas = &canvas});
        return canvas.capture_mouse;
    }

    /// What the player hears in the step that these arrive in.
    std::vector<std::string> after(const auto&... messages) {
        (world.post(input.actor(), messages), ...);
        world.step();
        return std::exchange(player.heard, {});
    }
};

using Heard = std::vector<std::string>;

InputButton down(Button button) {
    return {.button = button};
}

InputButton up(Button button) {
    return {.button = button, .pressed = false};
}

TEST_CASE_FIXTURE(Desk, "a tap within one step is a press and a release") {
    CHECK(after(down(Button::w), down(Button::q), up(Button::w)) == Heard{"+walk", "-walk"});
    CHECK(input.held(Button::q));
    CHECK_FALSE(input.held(Button::w));
}

TEST_CASE_FIXTURE(Desk, "typed text is broadcast once, in its place among the actions") {
    CHECK(after(down(Button::w), InputText{"w"}, InputText{""}, up(Button::w), InputText{"Zoë"}) ==
          Heard{"+walk", R"("w")", "-walk", R"("Zoë")"});
    CHECK(after().empty());
}

TEST_CASE_FIXTURE(Desk, "an action lasts from its first button down to its last button up") {
    CHECK(after(down(Button::space), down(Button::space)) == Heard{"+fire"});
    CHECK(after(down(Button::mouse_left), up(Button::space)).empty());
    CHECK(input.value("fire") == 1);
    CHECK(after(up(Button::mouse_left)) == Heard{"-fire"});
    CHECK(input.value("fire") == 0);
}

TEST_CASE_FIXTURE(Desk, "losing focus gives one release, marked cancelled, and polling agrees") {
    after(down(Button::space), down(Button::mouse_left));
    CHECK(after(InputFocus{.focused = false}, up(Button::space)) == Heard{"-fire!"});
    CHECK_FALSE(input.held(Button::mouse_left));
    CHECK(input.value("fire") == 0);
}

TEST_CASE_FIXTURE(Desk, "an action that is removed while held still ends") {
    after(down(Button::w));
    input.actions.clear();
    CHECK(after(up(Button::w)) == Heard{"-walk"});
}

TEST_CASE_FIXTURE(Desk, "the pointer is where it last moved to") {
    after(InputPointer{.position = {0.1F, 0.1F}}, InputPointer{.position = {0.25F, 0.5F}});
    CHECK(input.pointer() == glm::vec2{0.25F, 0.5F});
}

InputAxis tilt(PadAxis axis, float value) {
    return {.axis = axis, .value = value};
}

TEST_CASE_FIXTURE(Desk, "a stick is at rest in its dead zone, and rises from 0 at its edge") {
    after(tilt(PadAxis::pad_left_up, 0.2F));
    CHECK(input.value("climb") == 0);
    CHECK(after(tilt(PadAxis::pad_left_up, 0.4F)).empty());
    CHECK(input.value("climb") == doctest::Approx(0.25));
    CHECK(after(tilt(PadAxis::pad_left_up, 0.8F)) == Heard{"+climb"});
    CHECK(player.last_value == doctest::Approx(0.75));
}

TEST_CASE_FIXTURE(Desk, "the dead zone keeps a stick's direction") {
    after(tilt(PadAxis::pad_left_up, 0.96F), tilt(PadAxis::pad_left_right, 0.1F));
    CHECK(input.value("slide") / input.value("climb") == doctest::Approx(0.1 / 0.96));
}

TEST_CASE_FIXTURE(Desk, "a trigger that trembles about the threshold presses once") {
    const auto pull = [](float value) { return tilt(PadAxis::pad_right_trigger, value); };
    CHECK(after(pull(0.59F)).empty());
    CHECK(after(pull(0.61F), pull(0.55F), pull(0.65F), pull(1), pull(0.53F)) == Heard{"+brake"});
    CHECK(after(pull(0.51F), pull(0.59F)) == Heard{"-brake"});
}

TEST_CASE_FIXTURE(Desk, "an action is as strong as its strongest source") {
    after(tilt(PadAxis::pad_right_trigger, 0.8F), down(Button::b));
    CHECK(input.value("brake") == 1);
    CHECK(after(up(Button::b)).empty());
    CHECK(input.value("brake") == doctest::Approx(0.75));
}

TEST_CASE_FIXTURE(Desk, "a cancelled stick ends its action once, and begins no other") {
    input.dead_zone = 0;
    CHECK(after(tilt(PadAxis::pad_left_right, 1), tilt(PadAxis::pad_left_up, 0.55F)) ==
          Heard{"+slide"});
    CHECK(after(InputAxis{PadAxis::pad_left_right, 0, true},
                InputAxis{PadAxis::pad_left_up, 0, true}) == Heard{"-slide!"});
}

TEST_CASE_FIXTURE(Desk, "losing focus lets go of sticks and triggers") {
    after(tilt(PadAxis::pad_left_up, 1), tilt(PadAxis::pad_right_trigger, 1));
    CHECK(after(InputFocus{.focused = false}) == Heard{"-climb!", "-brake!"});
    CHECK(input.value("climb") == 0);
    CHECK(input.value("brake") == 0);
}

TEST_CASE_FIXTURE(Desk, "the mouse's movement lasts until a step without any") {
    const InputPointer nudge{.delta = {25, 0}};
    CHECK(after(nudge, nudge) == Heard{"+turn"});
    CHECK(input.value("turn") == doctest::Approx(3));
    CHECK(after(nudge).empty());
    CHECK(input.value("turn") == doctest::Approx(1.5));
    CHECK(after() == Heard{"-turn"});
    CHECK(input.value("turn") == 0);
}

TEST_CASE_FIXTURE(Desk, "each turn of the wheel is a press, in a paused world too") {
    const InputScroll notch{.delta = {0, 1}};
    CHECK(after(notch, notch) == Heard{"+next", "-next", "+next"});
    CHECK(input.value("next") == 2);
    CHECK(after() == Heard{"-next"});
    world.pause();
    CHECK(after(notch) == Heard{"+next"});
    CHECK(after(notch) == Heard{"-next", "+next"});
}

TEST_CASE_FIXTURE(Desk, "a touchpad's small scrolls add up to a notch") {
    const InputScroll bit{.delta = {0, 0.375F}};
    CHECK(after(bit, bit).empty());
    CHECK(after(bit) == Heard{"+next"});
}

TEST_CASE_FIXTURE(Desk,
                  "Escape frees a captured mouse, and the click that takes it does not fire") {
    CHECK_FALSE(asks_for_the_mouse());
    input.capture_mouse = true;
    CHECK(asks_for_the_mouse());

    CHECK(after(down(Button::escape), up(Button::escape), InputPointer{.delta = {9, 0}}).empty());
    CHECK_FALSE(asks_for_the_mouse());

    CHECK(after(down(Button::mouse_left), up(Button::mouse_left)).empty());
    CHECK(asks_for_the_mouse());
    CHECK(after(down(Button::mouse_left), InputPointer{.delta = {9, 0}}) ==
          Heard{"+fire", "+turn"});
}

TEST_CASE_FIXTURE(Desk, "a captured mouse is freed by losing focus, and by disabling the input") {
    input.capture_mouse = true;
    input.enabled = false;
    CHECK_FALSE(asks_for_the_mouse());
    input.enabled = true;
    after(InputFocus{.focused = false}, InputFocus{.focused = true});
    CHECK_FALSE(asks_for_the_mouse());
}

}  // namespace
}  // namespace troupe
