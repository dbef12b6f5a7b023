// Each control, with each device.

#include "ui/user.hpp"

namespace troupe::test {
namespace {

TEST_CASE("a button gets one Clicked, also in a pause, and the game gets nothing") {
    with_each_device([](Device device) {
        User user{device, control(R"("Button", "text": "Go")")};
        for (const bool paused : {false, true}) {
            user.world.pause(paused);
            user.use();
            CHECK(user.heard() == (user.points() ? "click " : "keyed "));
        }
        CHECK(user.heard("/game") == "");
        if (device == Device::ray || device == Device::finger) {
            CHECK(user.heard("/rig/hand") == "click click ");
        }
        CHECK(user.log == "");
    });
}

TEST_CASE("a control that is disabled, hidden or under a disabled panel does nothing") {
    with_each_device([](Device device) {
        for (const auto& [path, property] :
             {std::pair{"/p/c", "Button.enabled"}, {"/p", "Panel.enabled"}, {"/p", "visible"}}) {
            User user{device, control(R"("Button", "text": "Go")")};
            const glm::vec2 middle = User::within(user.rect("/p/c"), {0.5F, 0.5F});
            if (user.points()) {
                user.move_to(middle);
            }
            user.at(path).set(property, false);
            if (!user.points()) {
                user.use();
            } else if (device != Device::finger || property != std::string{"visible"}) {
                user.hold(true);
                user.hold(false);
            }
            user.at("/p/c").set("Button.enabled", true);
            user.steps(2);
            CHECK(user.heard() == "");
        }
    });
}

TEST_CASE("a toggle edits a property in both directions") {
    with_each_device([](Device device) {
        User user{device, control(R"("Toggle", "text": "On", "edits": "/game:Variables.on")")};
        user.use();
        CHECK(user.at("/game").value("Variables.on") == true);
        CHECK(user.heard().ends_with(" =true "));
        user.at("/game").set("Variables.on", false);
        user.steps(1);
        CHECK(user.at("/p/c").value("Toggle.value") == false);
        user.at("/p/c").set("Toggle.value", true);
        user.steps(1);
        CHECK(user.at("/game").value("Variables.on") == true);
        CHECK(user.heard() == "");
    });
}

TEST_CASE("a toggle edits a visibility that is inherited") {
    User user{Device::mouse, control(R"("Toggle", "edits": "/game:visible")")};
    CHECK(user.at("/p/c").value("Toggle.value") == true);
    user.use();
    CHECK(user.at("/game").value("visible") == false);
}

TEST_CASE("a click elsewhere is not what a waiting rebind takes") {
    User user{Device::mouse,
              control(R"("Rebind", "action": "walk")") + control(R"("Button")", "back")};
    user.use();
    user.click("/p/back");
    CHECK(user.heard("/p/back") == "click ");
    CHECK(user.world.subsystem<Input>().actions.at("walk").front() == Button::w);
    user.use();
    user.use();
    CHECK(user.world.subsystem<Input>().actions.at("walk").front() == Button::mouse_left);
}

TEST_CASE("a slider follows a drag past its end, or steps with the keys") {
    with_each_device([](Device device) {
        User user{device, control(R"("Slider", "step": 0.1, "edits": "/game:Variables.level")")};
        const auto level = [&] { return user.at("/game").value("Variables.level").as<double>(); };
        CHECK(user.at("/p/c").value("Slider.value") == 0.5);
        if (user.points()) {
            const glm::vec4 box = user.rect("/p/c");
            user.drag(User::within(box, {0.5F, 0.5F}), User::within(box, {1.4F, 1.5F}));
            CHECK(level() == 1);
            user.click("/p/c", {0.35F, 0.5F});
        } else {
            user.go(Button::down);
            user.go(Button::left);
            user.go(Button::left);
        }
        CHECK(level() == 0.3);
        CHECK_SAYS(user.heard(), "=0.3 ");
    });
}

TEST_CASE("a slider for an integer gives integers, and a click on its caption leaves it alone") {
    User user{Device::mouse,
              control(R"("Slider", "text": "Count", "max": 7, "edits": "/game:Counter.value")")};
    user.click("/p/c", {0.7F, 0.5F});
    CHECK(user.at("/game").value("Counter.value") == 4);
    user.click("/p/c", {0.1F, 0.5F});
    user.at("/p/c").send(ui::Focus{});
    user.steps(1);
    user.tap(Button::right);
    CHECK(user.at("/game").value("Counter.value") == 5);
    CHECK(user.log == "");
}

TEST_CASE("a choice steps both ways, and round") {
    with_each_device([](Device device) {
        User user{
            device,
            control(R"("Choice", "options": ["a", "b", "c"], "edits": "/game:Variables.word")")};
        const auto word = [&] { return user.at("/game").value("Variables.word").text(); };
        user.use({0.8F, 0.5F});
        CHECK(word() == "c");
        user.use({0.8F, 0.5F});
        CHECK(word() == "a");
        user.points() ? user.click("/p/c", {0.2F, 0.5F}) : user.go(Button::left);
        CHECK(word() == "c");
    });
}

TEST_CASE("a rebind replaces the input of the same device, which then plays the game") {
    with_each_device([](Device device) {
        User user{device, control(R"("Rebind", "action": "walk")")};
        const auto& sources = user.world.subsystem<Input>().actions.at("walk");
        user.use();
        user.tap(Button::escape);
        CHECK(sources == std::vector<InputSource>{Button::w, PadAxis::pad_left_up});
        user.use();
        user.tap(Button::k);
        user.use();
        user.post("@input", InputAxis{PadAxis::pad_right_trigger, 1});
        CHECK(sources == std::vector<InputSource>{Button::k, PadAxis::pad_right_trigger});
        CHECK_SAYS(user.heard(), "=k ");
        CHECK(user.heard("/game") == "");
        user.tap(Button::k);
        CHECK(user.heard("/game") == "+walk -walk ");
    });
}

TEST_CASE("a text field is typed into, and submits") {
    with_each_device([](Device device) {
        User user{device, control(R"("TextField", "text": "", "edits": "/game:Variables.word")")};
        const auto click_key = [&](const char* wanted) {
            const Value keys = dumped(user.world, {});
            for (const Value& key : std::get<Value::List>(keys.data())) {
                if (key.find("key")->text() == wanted) {
                    user.click_at(User::within(key.find("rect")->as<glm::vec4>(), {0.5F, 0.5F}));
                }
            }
        };
        user.use({0.9F, 0.5F});
        if (device == Device::ray || device == Device::finger) {
            for (const char* key : {"⌫", "qwe", "QWE", "Q", "⏎"}) {
                click_key(key);
            }
        } else if (device == Device::gamepad) {
            for (int row = 0; row < 4; ++row) {
                user.go(Button::down);
            }
            user.confirm();
            for (int row = 0; row < 3; ++row) {
                user.go(Button::up);
            }
            user.confirm();
            user.tap(Button::pad_b);
            user.tap(Button::enter);
        } else {
            user.tap(Button::backspace);
            user.post("@input", InputText{"Q"});
            user.tap(Button::enter);
        }
        CHECK(user.at("/game").value("Variables.word") == "Q");
        CHECK(user.heard().ends_with("=Q submit:Q "));
        CHECK(dumped(user.world, {}).is_null());
        CHECK(user.heard("/game") == "");
    });
}

std::string list_of(int count, const std::string& type) {
    std::string rows;
    for (int index = 0; index < count; ++index) {
        rows += control('"' + type + R"(", "text": "Row")", "r" + std::to_string(index));
    }
    return R"({"name": "s", "behaviours": [{"type": "Scroll", "size": [0.4, 0.3]}], "children": [)" +
           rows + "]}";
}

TEST_CASE("a scroll is dragged with no click, or follows the focus, and hides what is outside it") {
    with_each_device([](Device device) {
        User user{device, list_of(6, "Button")};
        const glm::vec4 window = user.rect("/p/s");
        if (user.points()) {
            user.click("/p/s/r5");
            CHECK(user.heard("/p/s/r5") == "");
            user.drag(User::within(window, {0.5F, 0.9F}), User::within(window, {0.5F, 0.1F}));
            CHECK(user.heard("/p/s/r3") + user.heard("/p/s/r2") == "");
            user.click("/p/s/r5");
        } else {
            for (int row = 0; row < 6; ++row) {
                user.go(Button::down);
            }
            user.confirm();
        }
        CHECK(user.heard("/p/s/r5") != "");
        const glm::vec4 last = user.rect("/p/s/r5");
        CHECK(last.y + last.w == doctest::Approx{window.y + window.w});
    });
}

TEST_CASE("a scroll of text moves with the wheel, its bar and the keys") {
    User user{Device::mouse, list_of(40, "Label")};
    const auto offset = [&] { return user.at("/p/s").value("Scroll.offset.y").as<float>(); };
    const glm::vec4 window = user.rect("/p/s");
    user.move_to(User::within(window, {0.5F, 0.5F}));
    user.post("@input", InputScroll{{0, -1}});
    CHECK(offset() > 0.05F);
    user.post("@input", InputScroll{{0, 9}});
    CHECK(offset() == 0);
    user.drag(User::within(window, {0.98F, 0.05F}), User::within(window, {0.98F, 1}));
    const float end = offset();
    CHECK(end == doctest::Approx{(40 * 0.036) + (39 * 0.012) - 0.3});
    user.tap(Button::tab);
    user.tap(Button::up);
    user.tap(Button::page_up);
    CHECK(offset() < end - 0.3F);
    user.tap(Button::end);
    CHECK(offset() == end);
}

TEST_CASE("a hand's stick scrolls what its ray is on, and does not move the player") {
    User user{Device::ray, list_of(40, "Label")};
    user.at("/rig/hand").add("SmoothMove");
    user.move_to(User::within(user.rect("/p/s"), {0.5F, 0.5F}));
    user.post("@xr", SimulateHand{.thumbstick = glm::vec2{0, -1}});
    user.steps(10);
    CHECK(user.at("/p/s").value("Scroll.offset.y").as<float>() > 0.1F);
    user.move_to({9, 9});
    CHECK(user.position("/rig") == glm::vec3{0});
    user.post("@xr", SimulateHand{.thumbstick = glm::vec2{0}});
    user.post("@xr", SimulateHand{.thumbstick = glm::vec2{0, -1}});
    CHECK(user.position("/rig").z > 0);
}

TEST_CASE("a control has a look for each state") {
    User user{Device::mouse, control(R"("Button", "text": "Go")")};
    std::vector<std::pair<std::size_t, glm::vec4>> looks;
    const auto is_new_look = [&] {
        const DrawPanel panel = user.drawn();
        looks.emplace_back(panel.marks->size(), panel.marks->at(2).color);
        return std::ranges::count(looks, looks.back()) == 1;
    };
    CHECK(is_new_look());
    user.move_to({0.5F, 0.5F});
    CHECK(is_new_look());
    user.hold(true);
    CHECK(is_new_look());
    user.move_to({0, 0});
    user.hold(false);
    CHECK(user.heard() == "");
    user.tap(Button::tab);
    CHECK(is_new_look());
    user.at("/p/c").set("Button.enabled", false);
    user.steps(1);
    CHECK(is_new_look());
    user.at("@ui").set("control_color", Color{1, 0, 0});
    CHECK(is_new_look());
}

TEST_CASE("check reports what a control cannot edit or rebind, and a run logs it once") {
    const auto faults = [](const std::string& fields) {
        return faults_in(scene_for(Device::mouse, control(fields)), with_ui());
    };
    CHECK(faults(R"("Slider", "max": 0.9, "edits": "@input:dead_zone")") == "");
    CHECK_SAYS(faults(R"("Slider", "edits": "@input:dead_zon")"), R"(did you mean "dead_zone"?)");
    CHECK_SAYS(faults(R"("Slider", "edits": "volume")"), "a path, a colon and a property");
    CHECK_SAYS(faults(R"("Toggle", "edits": "/game:Variables.word")"),
               "error: Toggle: it cannot edit");
    CHECK_SAYS(faults(R"("Slider", "edits": "@input:aspect")"), "is state");
    CHECK_SAYS(faults(R"("Slider", "edits": "/gone:Counter.value")"), "there is no actor");
    CHECK_SAYS(faults(R"("Rebind", "action": "wak")"), R"(did you mean "walk"?)");
    CHECK_SAYS(faults(R"("Choice", "options": [1, 2], "texts": ["a"])"), "one entry for each");
    CHECK_SAYS(faults(R"("Slider", "edits": "@ui:scale")"), "cannot set scale of @ui");
    CHECK_SAYS(faults(R"("Slider", "edits": "/game:Variables.level", "min": 0.6)"),
               "a value of 0.5");
    CHECK_SAYS(faults(R"("Slider", "min": 5)"), "min should be less than max");
    CHECK_SAYS(faults(R"("TextField", "keyboard": "digit")"), R"(under the name "digit")");
    CHECK_SAYS(faults(R"("Button"}, {"type": "Toggle")"), "only one control");
    CHECK_SAYS(faults(R"("Panel", "screen": [640, 360])"), "not in pixels");

    User user{Device::mouse, control(R"("Toggle", "edits": "/game:Variables.word")")};
    user.steps(5);
    CHECK(std::ranges::count(user.log, '\n') == 1);
}

}  // namespace
}  // namespace troupe::test
