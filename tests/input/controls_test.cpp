// Plays scenes from input files, as a run with no display does.

#include "support/scratch_folder.hpp"

#include <troupe/behaviours/fly_controls.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/walk_controls.hpp>
#include <troupe/core.hpp>
#include <troupe/scene/inputs.hpp>

#include <doctest/doctest.h>
#include <glm/gtc/quaternion.hpp>

namespace troupe {
namespace {

std::string line(const std::string& message, const std::string& fields) {
    return R"({"step": 1, "to": "@input", "send": ")" + message + R"(", "with": {)" + fields +
           "}}\n";
}

std::string key(const std::string& name) {
    return line("InputButton", R"("button": ")" + name + '"');
}

bool near(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) < 1e-3F;
}

struct Ground : test::ScratchFolder {
    std::vector<std::string> logged;
    World world{Registry{}.add<WalkControls, FlyControls>(),
                {.on_error = OnError::rethrow,
                 .log = [this](Severity, std::string_view text) { logged.emplace_back(text); }}};
    std::string actions = R"(
        "forward": ["w", "pad_left_up"], "back": ["s"], "left": ["a"], "right": ["d"],
        "up": ["pad_a"], "down": ["mouse_wheel_down"],
        "turn_left": ["left"], "turn_right": ["mouse_move_right"],
        "look_up": ["up"], "look_down": ["mouse_move_down"])";

    void load(const std::string& actors) {
        load_scene(world,
                   write("scene.json", R"({"troupe": 1, "subsystems": {"input": {"actions": {)" +
                                           actions + R"(}}}, "actors": [)" + actors + "]}"));
    }

    /// Plays one second, with inputs that all arrive in its first step.
    void play(const std::string& type, const std::string& pose, const std::string& inputs,
              const std::string& fields = "") {
        load(R"({"name": "base", "position": [100, 0, 0], "children": [{"name": "me", )" + pose +
             R"("behaviours": [{"type": ")" + type + R"(", "speed": 2, "degrees_per_second": 90)" +
             fields + "}]}]}");
        play_inputs(world, write("inputs.jsonl", inputs));
        for (int step = 0; step < 60; ++step) {
            world.step();
        }
        CHECK(logged.empty());
    }

    const Hierarchy& me() { return *world.find("/base/me").get<Hierarchy>(); }
    glm::vec3 facing() { return me().rotation() * glm::vec3{0, 0, -1}; }
};

TEST_CASE_FIXTURE(Ground, "text from an input file reaches the wires that match it") {
    load(R"({"name": "door", "wires": [
              {"on": "TextTyped", "when": {"text": "öppna"}, "send": "Destroy"}]},
            {"name": "wall", "wires": [
              {"on": "TextTyped", "when": {"text": "ö"}, "send": "Destroy"}]})");
    play_inputs(world, write("inputs.jsonl", line("InputText", R"("text": "öppna")")));
    world.step();
    CHECK_FALSE(world.find("/door"));
    CHECK(world.find("/wall"));
}

TEST_CASE_FIXTURE(Ground, "walking goes where the actor faces, on the level") {
    std::string rotation;
    SUBCASE("looking up") {
        rotation = "[40, 90, 0]";
    }
    SUBCASE("looking straight down") {
        rotation = "[-90, 90, 0]";
    }
    SUBCASE("looking straight up") {
        rotation = "[90, 90, 0]";
    }
    play("WalkControls", R"("position": [0, 1, 0], "rotation": )" + rotation + ",", key("w"));
    CHECK(near(me().position(), {-2, 1, 0}));
}

TEST_CASE_FIXTURE(Ground, "walking is no faster on a diagonal") {
    play("WalkControls", "", key("s") + key("d"));
    CHECK(near(me().position(), glm::vec3{1, 0, 1} * std::sqrt(2.0F)));
}

TEST_CASE_FIXTURE(Ground, "half a stick walks at half the speed") {
    play("WalkControls", "", line("InputAxis", R"("axis": "pad_left_up", "value": 0.6)"));
    CHECK(near(me().position(), {0, 0, -1}));
}

TEST_CASE_FIXTURE(Ground, "a walker turns about the vertical, and keeps its tilt") {
    play("WalkControls", R"("rotation": [30, 0, 0],)", key("left"));
    CHECK(near(facing(), {-std::sqrt(0.75F), 0.5F, 0}));
}

TEST_CASE_FIXTURE(Ground, "a walker stays in range of its parent's origin") {
    play("WalkControls", R"("position": [0, 1, 0],)", key("a"), R"(, "range": 1.5)");
    CHECK(near(me().world_position(), {98.5F, 1, 0}));
}

TEST_CASE_FIXTURE(Ground, "the mouse turns by its distance, however fast it goes") {
    play("WalkControls", "", line("InputPointer", R"("delta": [1000, 0])"));
    CHECK(near(facing(), {1, 0, 0}));
}

TEST_CASE_FIXTURE(Ground, "flying goes where the actor faces") {
    play("FlyControls", R"("rotation": [30, 90, 0],)", key("w"));
    CHECK(near(me().position(), {-std::sqrt(3.0F), 1, 0}));
}

TEST_CASE_FIXTURE(Ground, "flying is no faster along three axes at once") {
    play("FlyControls", "", key("w") + key("a") + key("pad_a"));
    CHECK(near(me().position(), glm::vec3{-2, 2, -2} / std::sqrt(3.0F)));
}

TEST_CASE_FIXTURE(Ground, "a notch of the wheel moves a flyer for one step") {
    play("FlyControls", "", line("InputScroll", R"("delta": [0, -1])"));
    CHECK(near(me().position(), {0, -2.0F / 60, 0}));
}

TEST_CASE_FIXTURE(Ground, "a flyer that turns and looks up neither rolls nor goes over the top") {
    play("FlyControls", R"("rotation": [45, 0, 0],)", key("up") + key("left"));
    const float steepest = glm::radians(89.0F);
    CHECK(near(facing(), {-std::cos(steepest), std::sin(steepest), 0}));
    CHECK(near(me().rotation() * glm::vec3{1, 0, 0}, {0, 0, -1}));
}

TEST_CASE_FIXTURE(Ground, "moving the mouse down looks down") {
    play("FlyControls", "", line("InputPointer", R"("delta": [0, 500])"));
    CHECK(near(facing(), glm::vec3{0, -1, -1} / std::sqrt(2.0F)));
}

TEST_CASE_FIXTURE(Ground, "controls with none of their actions mapped warn once") {
    actions = R"("look_up": ["up"], "forward": [])";
    load(R"({"behaviours": ["WalkControls"]}, {"behaviours": ["WalkControls", "FlyControls"]})");
    world.step();
    REQUIRE(logged.size() == 1);
    CHECK(logged[0].find("WalkControls reads the actions forward, back") != std::string::npos);
    CHECK(world.statistics().warnings == 1);
}

TEST_CASE_FIXTURE(Ground, "a scene can name the last source of each kind") {
    actions = R"("all": ["pad_dpad_left", "pad_right_trigger", "mouse_wheel_down"])";
    load("");
    const std::vector<InputSource> sources{Button::pad_dpad_left, PadAxis::pad_right_trigger,
                                           MouseAxis::mouse_wheel_down};
    CHECK(world.subsystem<Input>().actions.at("all") == sources);
}

TEST_CASE_FIXTURE(Ground, "a misspelt source is refused, with the right name") {
    actions = R"("fire": ["pad_right_triger"])";
    CHECK_THROWS_WITH_AS(load(""), doctest::Contains{"pad_right_trigger"}, SceneError);
}

}  // namespace
}  // namespace troupe
