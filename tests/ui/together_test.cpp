// The interface with the other features.

#include "authoring/land.hpp"
#include "live/live.hpp"
#include "net/room.hpp"
#include "ui/user.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

std::string every_control() {
    return control(R"("Button", "text": "बटन")") +
           control(R"("Toggle", "edits": "/game:Variables.on")", "t") +
           control(R"("Slider", "edits": "/game:Variables.level")", "s") +
           control(R"("Choice", "options": ["en", "ar", "ja"], "edits": "@text:language")", "l") +
           control(R"("TextField", "edits": "/game:Variables.word")", "f") +
           control(R"("Rebind", "action": "walk")", "r");
}

/// Posts the same random input to each world.
void post_at_random(Random& random, std::span<World* const> worlds) {
    constexpr std::array keys{
        Button::mouse_left, Button::mouse_left,   Button::tab,   Button::enter,
        Button::left,       Button::down,         Button::pad_a, Button::pad_dpad_right,
        Button::backspace,  Button::left_control, Button::v,     Button::x,
        Button::a,          Button::left_shift,   Button::escape};
    const auto post = [worlds](const char* to, const auto& message) {
        for (World* world : worlds) {
            world->post(world->find(to), message);
        }
    };
    const glm::vec2 place{random.uniform(-0.3F, 0.3F), random.uniform(-0.4F, 0.4F)};
    const std::int64_t kind = random.integer(0, 9);
    if (kind < 4) {
        post("@input", InputButton{keys.at(random() % keys.size()), random() % 2 == 0});
    } else if (kind < 6) {
        post("@input", InputPointer{(place / 2.0F) + 0.5F});
    } else if (kind == 6) {
        post("@input", InputText{random() % 2 == 0 ? "ب" : "日\u0301"});
    } else if (kind == 7 && random() % 4 == 0) {
        post("/p/list/f", ui::Focus{});
    } else if (kind == 7) {
        post("@input", InputScroll{place * 9.0F});
    } else if (worlds.front()->find("/rig")) {
        post("@xr",
             SimulateHand{.position = glm::vec3{place.x, 1.5F + place.y, random.uniform(-1, -0.7F)},
                          .trigger = static_cast<float>(random() % 2),
                          .bare = random() % 3 == 0});
    }
}

TEST_CASE(
    "random input gives the same world whether it is drawn, saved or in another lane's threads") {
    for (const Device device : {Device::mouse, Device::mouse_in_world, Device::ray}) {
        std::string scene = scene_for(
            device,
            R"({"name": "list", "behaviours": [{"type": "Scroll", "size": [0, 0.35]}], "children": [)" +
                every_control() + "]}");
        scene.replace(scene.find(R"("name": "p",)"), 0, R"("lane": "ui", )");
        Play play{scene, with_ui()};
        World other{with_ui(), {.threads = 4}};
        load_scene(other, (play.path() / "scene.json").string());
        Random random{3};
        for (int step = 1; step <= 1500; ++step) {
            post_at_random(random, std::array{&play.world, &other});
            play.world.step();
            other.step();
            static_cast<void>(other.subsystem<Visuals>().draw_list(
                1, step % 2 == 0 ? std::optional{0.6F} : std::nullopt));
            if (step % 37 == 0) {
                save_game(other, (play.path() / "slot").string());
                load_game(other, (play.path() / "slot").string());
            }
            REQUIRE(other.hash() == play.world.hash());
        }
        CHECK(play.log == "");
        CHECK(play.at("/game").value("Variables.word") != "b");
        CHECK(play.at("/game").value("Variables.level") != 0.5);
    }
}

TEST_CASE("a game that was saved during a drag is not dragged when it is loaded") {
    User user{Device::mouse, control(R"("Slider")")};
    const std::string slot = (user.path() / "slot").string();
    user.move_to(User::within(user.rect("/p/c"), {0.01F, 0.5F}));
    user.hold(true);
    save_game(user.world, slot);
    user.hold(false);
    user.post("@world", LoadGame{{slot}});
    user.move_to(User::within(user.rect("/p/c"), {0.9F, 0.5F}));
    CHECK(user.at("/p/c").value("Slider.value") == 0);
}

TEST_CASE(
    "what the player has set outlasts a new scene and a loaded game, but the game's own does not") {
    User user{Device::mouse,
              control(R"("Rebind", "action": "walk")") +
                  control(R"("Choice", "options": ["en", "de"], "edits": "@text:language")", "l") +
                  control(R"("Toggle", "edits": "@world:paused")", "t")};
    const std::string slot = (user.path() / "slot").string();
    save_game(user.world, slot);
    user.use();
    user.tap(Button::k);
    user.click("/p/l", {0.9F, 0.5F});
    user.click("/p/t");
    const auto check_settings = [&](const char* language) {
        CHECK(user.world.subsystem<Input>().actions.at("walk").front() == Button::k);
        CHECK(user.at("/p/l").value("Choice.value") == language);
        CHECK_FALSE(user.world.paused());
    };
    user.post("@world", LoadScene{});
    check_settings("de");
    user.at("@text").set("language", "fr");
    user.post("@world", LoadGame{{slot}});
    check_settings("fr");
    CHECK(user.log == "");
}

TEST_CASE("a rebind of an action with a dot in its name outlasts a new scene") {
    Play play{
        R"({"subsystems": {"input": {"actions": {"car.horn": ["h"]}}}, "actors": [{"behaviours": [
        {"type": "Panel", "screen": [0, 0], "modal": true}, {"type": "Rebind", "action": "car.horn"}]}]})",
        with_ui()};
    play.world.post(play.at("@input"), InputButton{Button::enter});
    play.world.post(play.at("@input"), InputButton{Button::k});
    play.world.post(play.at("@world"), LoadScene{});
    play.steps(2);
    CHECK(play.world.subsystem<Input>().actions.at("car.horn") ==
          std::vector<InputSource>{Button::k});
}

TEST_CASE("a control edits any property of another lane") {
    User user{Device::mouse,
              control(R"("Slider", "max": 90, "edits": "/far:Spin.degrees_per_second")"), "",
              R"({"name": "far", "lane": "x", "behaviours": ["Spin"]})"};
    user.click("/p/c", {0.01F, 0.5F});
    CHECK(user.at("/far").value("Spin.degrees_per_second") == 0);
    CHECK(user.log == "");
}

TEST_CASE("a client's control does not write what the host owns") {
    Room room{R"({"actors": [{"name": "machine", "behaviours": ["Replicated", "Counter"]},
        {"name": "own", "behaviours": ["Witness", {"type": "Panel", "screen": [0, 0], "modal": true},
                                       {"type": "Slider", "max": 9, "edits": "/machine:Counter.value"}]}]})",
              with_ui()};
    Play& client = room.join();
    client.world.post(client.at("@input"), InputButton{Button::right});
    REQUIRE(room.until([&] { return client.at("/own").get<Witness>()->heard == "=1 "; }));
    CHECK(client.at("/machine").value("Counter.value") == 0);
    CHECK(client.at("/own").value("Slider.value") == 0);
}

TEST_CASE("the key that loads a scene does not act in the new one") {
    User user{Device::keyboard, R"({"name": "c", "behaviours": ["Button", "Witness"],
        "wires": [{"on": "Clicked", "to": "@world", "send": "LoadScene"}]})",
              R"("modal": true)"};
    user.tap(Button::space);
    CHECK(user.heard() + user.heard("/game") == "");
    CHECK(user.focus() == "/p/c");
}

TEST_CASE("a region's panel comes and goes with it, and keeps its values") {
    Land land{
        R"({"actors": [{"name": "f", "behaviours": [{"type": "Panel", "screen": [0, 0], "modal": true}, "TextField"]}]})",
        each_lane(), with_ui()};
    const auto panels = [&] { return land.world.subsystem<Visuals>().draw_list().panels.size(); };
    const auto type = [&](const char* text) {
        land.steps(1);
        land.world.post(land.at("@input"), InputText{text});
        land.steps(1);
    };
    land.arrive();
    type("kept");
    land.leave();
    CHECK(panels() == 0);
    type("lost");
    land.arrive();
    CHECK(panels() == 1);
    CHECK(ext::behaviours_of<ui::TextField>(land.world).at(0)->text == "kept");
}

TEST_CASE("an edit of a catalog or of the theme lays a running menu out again") {
    Live live{with_ui()};
    live.write("en.json", R"({"go": "Go"})");
    live.open(R"({"subsystems": {"ui": {"text_size": 0.1}, "text": {"catalogs": {"en": "en.json"}}},
                  "actors": [{"name": "b", "behaviours": [{"type": "Button", "key": "go"}]}]})");
    const auto size = [&] { return dumped(live.world, live.world.find("/b")).as<glm::vec4>(); };
    const glm::vec4 before = size();
    live.save("en.json", R"({"go": "Go on and on"})");
    CHECK(size().z > 2 * before.z);
    live.edit(R"("text_size": 0.1)", R"("text_size": 0.2)");
    CHECK(size().w == doctest::Approx{2 * before.w});
}

TEST_CASE("a script builds a menu, translates, and hears its controls") {
    Play play{R"({"scripts": ["a.lua"], "subsystems": {"text": {"catalogs": {"en": "en.json"}}},
                  "actors": [{"name": "m", "behaviours": ["Menu", {"type": "Panel", "screen": [0, 0], "modal": true}]}]})",
              with_ui(),
              {{"en.json", R"({"n": {"one": "a life", "other": "{count} lives"}})"},
               {"a.lua", R"(local Menu = troupe.behaviour("Menu", { state = { last = 0 } })
                function Menu:start()
                    local slider = self.world:spawn({ "Slider" }, { name = "s", parent = self.actor })
                    slider:get("Slider").text = self.world:subsystem("text"):translate("n", { count = 3 })
                    self:listen(slider, "Changed")
                end
                function Menu.handles:Changed(change) self.last = change.value end)"}}};
    play.world.post(play.at("@input"), InputButton{Button::right});
    play.steps(2);
    CHECK(play.log == "");
    CHECK(play.at("/m/s").value("Slider.text") == "3 lives");
    CHECK(play.at("/m").value("Menu.last") == 0.05);
}

TEST_CASE("a client sees the host's controls and keys, and works a menu of its own") {
    Room room{R"({"actors": [
        {"name": "board", "behaviours": ["Replicated", "Slider", "Label"]},
        {"name": "own", "behaviours": [{"type": "Panel", "screen": [0, 0], "modal": true}, "Toggle"]}]})",
              with_ui()};
    Play& client = room.join();
    room.host.at("/board").set("Slider.value", 0.25);
    room.host.at("/board").set("Label.key", "hello");
    client.world.post(client.at("@input"), InputButton{Button::enter});
    REQUIRE(room.until([&] { return client.at("/board").value("Label.key") == "hello"; }));
    CHECK(client.at("/board").value("Slider.value") == 0.25);
    CHECK(client.at("/own").value("Toggle.value") == true);
    CHECK(room.host.at("/own").value("Toggle.value") == false);
}

}  // namespace
}  // namespace troupe::test
