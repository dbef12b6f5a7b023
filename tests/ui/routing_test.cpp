// Which input goes to the interface, and which to the game.

#include "ui/user.hpp"

namespace troupe::test {
namespace {

const std::string two_buttons =
    control(R"("Button", "text": "A")") + control(R"("Button", "text": "B")", "d");

TEST_CASE("a click beside a panel, or on one with no controls, is the game's") {
    User user{Device::mouse, two_buttons};
    user.click_at({0.1F, 0.1F});
    CHECK(user.heard("/game") == "+fire -fire ");
    user.click("/p", {0.02F, 0.02F});
    CHECK(user.heard("/game") == "");
    User hud{Device::mouse, control(R"("Label", "text": "Score")")};
    hud.click("/p/c");
    CHECK(hud.heard("/game") == "+fire -fire ");
}

TEST_CASE("a click on a HUD's button leaves the game its keys, and so does Escape") {
    User user{Device::mouse, two_buttons};
    user.use();
    user.tap(Button::space);
    user.post("@input", InputAxis{PadAxis::pad_left_up, 1});
    CHECK(user.heard("/game") == "+fire -fire +walk ");
    CHECK(user.heard() == "click ");

    user.tap(Button::tab);
    user.post("@input", InputAxis{PadAxis::pad_left_up, 0.5F});
    user.tap(Button::space);
    CHECK(user.heard("/game") == "-walk ");
    user.tap(Button::escape);
    user.tap(Button::space);
    CHECK(user.heard("/game") == "+fire -fire ");
}

TEST_CASE("a key that was held before a menu opened is released to the game") {
    User user{Device::keyboard, two_buttons};
    user.post("@input", InputButton{Button::space});
    user.at("/p").set("Panel.modal", true);
    user.post("@input", InputButton{Button::space, false});
    CHECK(user.heard("/game") == "+fire -fire ");
    CHECK(user.heard() == "");
}

TEST_CASE("a key that both have had is released to the game, and a disabled @ui takes nothing") {
    User user{Device::mouse, two_buttons};
    user.post("@input", InputButton{Button::space});
    user.tap(Button::tab);
    user.tap(Button::space);
    CHECK(user.heard("/game") == "+fire -fire ");
    user.at("@ui").set("enabled", false);
    user.tap(Button::space);
    CHECK(user.heard("/game") == "+fire -fire ");
}

TEST_CASE("a modal panel takes the focus and every click, until it is hidden") {
    User user{
        Device::mouse, two_buttons, "",
        R"({"name": "m", "behaviours": [{"type": "Panel", "screen": [0, 0], "modal": true}], "children": [)" +
            control(R"("Button", "text": "OK")") + "]}"};
    CHECK(user.focus() == "/m/c");
    user.use();
    user.tap(Button::tab);
    CHECK(user.focus() == "/m/c");
    CHECK(user.heard() + user.heard("/game") == "");
    user.at("/m").set("visible", false);
    user.use();
    CHECK(user.focus() == "");
    CHECK(user.heard() == "click ");
}

TEST_CASE("the focus moves by place with the arrows or the stick, by order with Tab, and repeats") {
    std::string cells;
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
        cells += control(
            std::string{R"("Button", "enabled": )"} + (*name == 'e' ? "false" : "true"), name);
    }
    User user{Device::keyboard, cells, R"("layout": "grid", "modal": true)"};
    user.go(Button::down);
    CHECK(user.focus() == "/p/c");
    user.post("@input", InputAxis{PadAxis::pad_left_right, 1});
    user.post("@input", InputAxis{PadAxis::pad_left_right, 0});
    CHECK(user.focus() == "/p/d");
    user.tap(Button::tab);
    CHECK(user.focus() == "/p/f");
    user.tap({Button::left_shift, Button::tab});
    CHECK(user.focus() == "/p/d");
    user.post("@input", InputButton{Button::up});
    user.steps(20);
    CHECK(user.focus() == "/p/b");
    user.steps(8);
    CHECK(user.focus() == "/p/a");
    user.post("@input", InputFocus{false});
    const std::string stopped = user.focus();
    user.steps(5);
    CHECK(user.focus() == stopped);
}

TEST_CASE("a dialog that is shown covers an older one, takes Escape, and gives the focus back") {
    User user{
        Device::keyboard, control(R"("Button", "text": "Yes")"), R"("modal": true)",
        R"({"name": "menu", "behaviours": [{"type": "Panel", "screen": [0, 0], "modal": true}], "children": [)" +
            two_buttons + "]}"};
    user.world.subsystem<Input>().actions["pause"] = {Button::escape};
    user.at("/p").set("visible", false);
    user.go(Button::down);
    CHECK(user.focus() == "/menu/d");
    user.at("/p").set("visible", true);
    user.steps(1);
    CHECK(user.focus() == "/p/c");
    user.tap(Button::escape);
    CHECK(user.heard("/game") == "+pause -pause ");
    user.at("/p").add<Dismisser>();
    user.tap(Button::escape);
    CHECK(user.heard("/game") == "");
    CHECK(user.focus() == "/menu/d");
}

TEST_CASE("only the top modal panel shades the view, even if neither has a control") {
    User user{
        Device::mouse, "", R"("modal": true)",
        R"({"name": "m", "visible": false, "behaviours": [{"type": "Panel", "screen": [0, 0], "modal": true}]})"};
    const std::size_t with_shade = user.drawn().marks->size();
    user.at("/m").set("visible", true);
    CHECK(user.drawn().marks->size() == with_shade - 1);
}

TEST_CASE("the focus of a control that is destroyed or disabled goes to its neighbour") {
    User user{Device::keyboard, two_buttons + control(R"("Button")", "e")};
    user.tap(Button::tab);
    user.tap(Button::tab);
    user.at("/p/d").destroy();
    user.steps(1);
    CHECK(user.focus() == "/p/e");
    user.at("/p/e").set("Button.enabled", false);
    user.steps(1);
    CHECK(user.focus() == "/p/c");
}

TEST_CASE("the keys pass over a control with no tab_stop, and one that is clipped away") {
    User user{Device::keyboard,
              control(R"("TextField", "tab_stop": false)") + control(R"("Button")", "d"),
              R"("size": [0, 0.1])"};
    user.tap(Button::tab);
    CHECK(user.focus() == "");
    user.at("/p/c").send(ui::Focus{});
    user.steps(1);
    CHECK(user.focus() == "/p/c");
}

TEST_CASE("a hand works a panel on screen, but not one that it wears or that cannot be seen") {
    User user{Device::ray, control(R"("Button", "text": "Go")")};
    const auto clicks = [&] {
        user.post("@xr", SimulateHand{.position = glm::vec3{0, 1.6F, -0.5F}, .trigger = 1.0F});
        user.post("@xr", SimulateHand{.trigger = 0.0F});
        return user.heard() == "click ";
    };
    user.at("/p").set("position", glm::vec3{0});
    user.at("/p").set("Panel.screen", glm::vec2{0.5F});
    CHECK(clicks());
    user.at("/p").set("opacity", 0);
    CHECK_FALSE(clicks());
    user.at("/p").set("opacity", 1);
    user.at("/p").set("Panel.screen", nullptr);
    user.at("/p").set("position", glm::vec3{0, 1.6F, -1});
    CHECK(clicks());
    user.at("/p").set_parent(user.at("/rig/hand"), true);
    user.post("@xr", SimulateHand{.trigger = 1.0F});
    user.post("@xr", SimulateHand{.trigger = 0.0F});
    CHECK(user.heard("/rig/hand/p/c") == "");
}

TEST_CASE("Focus works on a control that is shown in the same step") {
    User user{Device::keyboard, two_buttons};
    user.at("/p").set("visible", false);
    user.at("/p/d").send(ui::Focus{});
    user.at("/p").send(Set{"visible", true});
    user.steps(1);
    CHECK(user.focus() == "/p/d");
    user.at("/p/d").send(ui::Focus{false});
    user.steps(1);
    CHECK(user.focus() == "");
}

TEST_CASE("a captured mouse is let go for a panel in a pause, and is taken back as it closes") {
    User user{Device::mouse, two_buttons};
    const Input& input = user.world.subsystem<Input>();
    user.at("@input").set("capture_mouse", true);
    user.steps(1);
    CHECK(input.captured());
    user.tap(Button::escape);
    user.world.pause();
    user.use();
    CHECK(user.heard() == "click ");
    CHECK_FALSE(input.captured());
    user.tap(Button::escape);
    user.at("/p").set("visible", false);
    user.steps(1);
    CHECK(input.captured());
}

TEST_CASE("a panel hides what is behind it from a pointer, and a wall hides the panel") {
    for (const Device device : {Device::mouse_in_world, Device::ray}) {
        User user{
            device, control(R"("Button", "text": "Go")"), "",
            R"({"name": "wall", "position": [0, 1.5, -1.1], "scale": [2, 2, 0.2], "behaviours": ["RayTarget", "Witness"]})"};
        user.use();
        CHECK(user.heard() == "click ");
        CHECK(user.heard("/wall") == "");
        user.at("/wall").set("position.z", -0.8);
        user.use();
        CHECK(user.heard() == "");
        CHECK_SAYS(user.heard("/wall"), "click ");
    }
}

TEST_CASE(
    "a turned and scaled panel is hit where it is seen, and from behind it only stops a ray") {
    User user{Device::ray, two_buttons};
    user.at("/p").set("scale", 3);
    user.at("/p").set("rotation", glm::vec3{0, 0, 90});
    const auto click_at_x = [&](float x) {
        user.post("@xr", SimulateHand{.position = glm::vec3{x, 1.5F, 0}, .trigger = 1.0F});
        user.post("@xr", SimulateHand{.trigger = 0.0F});
    };
    click_at_x(0.15F);
    CHECK(user.heard("/p/d") == "click ");
    user.at("/p").set("rotation", glm::vec3{0, 180, 90});
    click_at_x(0.15F);
    CHECK(user.heard() + user.heard("/p/d") == "");
    CHECK(user.heard("/rig/hand") == "click ");
}

TEST_CASE("a finger presses only from the front, and a lost hand clicks nothing") {
    User user{Device::finger, control(R"("Button", "text": "Go")")};
    const glm::vec2 middle = User::within(user.rect("/p/c"), {0.5F, 0.5F});
    for (const float height : {-0.5F, -0.05F, 0.02F}) {
        user.move_to(middle, height);
    }
    CHECK(user.heard() == "");
    for (const float height : {0.19F, -0.01F, 0.002F, -0.002F, 0.1F}) {
        user.move_to(middle, height);
    }
    CHECK(user.heard() == "click ");
    user.hold(true);
    user.post("@xr", SimulateHand{.tracked = false});
    CHECK(user.heard() == "");
}

TEST_CASE("a press that is cut off by a loss of focus clicks nothing") {
    User user{Device::mouse, two_buttons};
    user.move_to(User::within(user.rect("/p/c"), {0.5F, 0.5F}));
    user.hold(true);
    user.post("@input", InputFocus{false});
    user.hold(false);
    CHECK(user.heard() + user.heard("/game") == "");
}

}  // namespace
}  // namespace troupe::test
