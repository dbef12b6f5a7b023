#include <troupe/behaviours/input.hpp>
#include <troupe/core.hpp>

#include <doctest/doctest.h>

namespace troupe {
namespace {

class Player : public Behaviour {
public:
    std::vector<std::string> heard;

    static void describe(BehaviourType<Player>& type) {
        type.name("Player").needs<Input>().handles<&Player::act>();
    }

private:
    void act(const Action& action) {
        CHECK(action.value == (action.pressed ? 1 : 0));
        heard.push_back((action.pressed ? "+" : "-") + action.name + (action.cancelled ? "!" : ""));
    }
};

struct Desk {
    World world{Registry{}.add<Player>(), {.on_error = OnError::rethrow}};
    Player& player = *world.spawn<Player>().get<Player>();
    Input& input = world.subsystem<Input>();

    Desk() {
        input.actions = {{"fire", {Button::space, Button::mouse_left}}, {"walk", {Button::w}}};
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

}  // namespace
}  // namespace troupe
