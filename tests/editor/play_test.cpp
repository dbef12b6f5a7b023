#include "play/game_input.hpp"
#include "playing.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/weapon.hpp>

namespace troupe::test {
namespace {

TEST_CASE("stopping restores the authored scene, with the edits made meanwhile") {
    Playing playing;
    playing.shoot();
    playing.set("/gun", "position", glm::vec3{4, 0, 0});
    CHECK(playing.place("/gun").x == 4);
    CHECK(playing.health() == 90);

    playing.session.stop_playback();
    CHECK(playing.health() == 100);
    CHECK(playing.place("/gun").x == 4);
    CHECK(playing.session.shown().statistics().actors == 3);
}

TEST_CASE("the timeline reaches each earlier step exactly, and the later ones again") {
    Playing playing;
    playing.shoot();
    playing.steps(5);
    playing.shoot();
    for (const std::uint64_t step : {6, 0, 13, 1, 10}) {
        playing.go_to(step);
        CHECK(playing.play().world().hash() == playing.hashes.at(step));
        CHECK(playing.play().last_step() == 13);
    }
    playing.play().step();
    CHECK(playing.play().seek_target() == 11);
    CHECK(playing.session.problems().empty());
}

TEST_CASE("going on from an earlier step forgets the later inputs and the held keys") {
    Playing playing;
    playing.shoot();
    playing.shoot();
    playing.go_to(1);
    CHECK(playing.play().world().subsystem<Input>().held(Button::space));
    playing.steps(9);
    CHECK_FALSE(playing.play().world().subsystem<Input>().held(Button::space));
    CHECK(playing.health() == 90);
    CHECK(playing.play().last_step() == 10);

    playing.go_to(8);
    CHECK(playing.play().world().hash() == playing.hashes.at(8));
    CHECK(playing.health() == 90);
}

TEST_CASE("a replay makes each edit in its step, and going on from before one makes it there") {
    Playing playing;
    playing.steps(4);
    playing.set("/gun", "position", glm::vec3{4, 0, 0});
    playing.set("/target", "position", glm::vec3{1, 0, 0});
    playing.shoot();
    for (const std::uint64_t step : {6, 8}) {
        playing.go_to(step);
        CHECK(playing.play().world().hash() == playing.hashes.at(step));
        CHECK(playing.health() == 90);
    }
    playing.go_to(2);
    CHECK(playing.place("/gun").x == 0);
    playing.steps(1);
    CHECK(playing.place("/gun").x == 4);
    CHECK(playing.session.problems().empty());
}

TEST_CASE("a game that starts its scene again keeps the unsaved edits") {
    Playing playing;
    playing.set("/gun", "position", glm::vec3{4, 0, 0});
    playing.shoot();
    World& world = playing.play().world();
    world.post(world.find("@world"), world.message("LoadScene"));
    playing.steps(3);
    CHECK(playing.health() == 100);
    CHECK(playing.place("/gun").x == 4);
    playing.go_to(6);
    CHECK(playing.play().world().hash() == playing.hashes.at(6));
}

struct Fickle : Behaviour {
    static void describe(BehaviourType<Fickle>& type) {
        type.name("Fickle").state("seen", &Fickle::seen);
    }
    void update(float /*dt*/) override { seen = ++updates; }

    static inline int updates = 0;
    int seen = 0;
};

TEST_CASE("a replay that differs says so, and still reaches the step") {
    Playing playing{R"({"actors": [{"behaviours": ["Fickle"]}]})", stock_registry().add<Fickle>()};
    playing.steps(5);
    playing.go_to(3);
    CHECK_SAYS(playing.session.status().text, "differs from the recording at step 1, in Fickle");
    playing.steps(1);
    CHECK(playing.play().world().steps() == 4);
}

TEST_CASE("a world that has quit can go back and on again") {
    Playing playing;
    playing.steps(3);
    World& world = playing.play().world();
    world.post(world.find("@world"), world.message("Quit"));
    playing.steps(3);
    CHECK(playing.play().last_step() == 4);
    playing.go_to(2);
    playing.go_to(4);
    CHECK(playing.session.problems().empty());
    playing.go_to(2);
    playing.steps(4);
    CHECK(playing.play().world().steps() == 6);
}

TEST_CASE("the log filters by actor and by type, and gives the chain of causes") {
    Playing playing;
    playing.shoot();
    editor::MessageLog& log = playing.play().messages();
    const auto hits = log.matching({.actor = "TARGET", .type = "dam"});
    REQUIRE(hits.size() == 1);
    CHECK(hits[0]->from == "/gun");
    CHECK_SAYS(hits[0]->with, "\"amount\": 10");
    CHECK(log.matching({.actor = "/rain", .type = "Damage"}).empty());

    std::string chain;
    for (const editor::Delivery& delivery : log.chain(hits[0]->id)) {
        chain += delivery.type + " ";
    }
    CHECK(chain == "InputButton Action Fire Fired Damage ");
}

TEST_CASE("the log keeps only its latest lines and bytes") {
    const auto kept = [](editor::MessageLog log) {
        for (std::uint64_t id = 10; id < 100; ++id) {
            log.add({.id = id, .cause = id - 1, .with = std::string(23, ' ')});
        }
        const auto chain = log.chain(99);
        CHECK(chain.size() == log.matching({}).size());
        CHECK(chain.front().cause != 0);
        return chain.size();
    };
    CHECK(kept(editor::MessageLog{5, 1000}) == 5);
    CHECK(kept(editor::MessageLog{1000, 100}) == 4);
}

TEST_CASE("the game hears the mouse within the viewport, and lets go when it loses the keys") {
    Playing playing;
    editor::GameInput game;
    const auto pass = [&](const Window::Event& event, bool under_mouse) {
        game.pass(playing.play(), event, {100, 50}, {400, 200}, under_mouse);
        playing.steps(1);
    };
    const Input& input = playing.play().world().subsystem<Input>();
    game.set_focused(playing.play(), true);
    pass(Window::PointerMoved{.position = {200, 200}}, true);
    CHECK(input.pointer() == glm::vec2{0.25F, 0.75F});
    CHECK(input.aspect() == 2);
    pass(Window::ButtonChanged{Button::mouse_left, true}, false);
    CHECK_FALSE(input.held(Button::mouse_left));
    pass(Window::ButtonChanged{Button::w, true}, false);
    CHECK(input.held(Button::w));
    game.set_focused(playing.play(), false);
    pass(Window::ButtonChanged{Button::w, true}, true);
    CHECK_FALSE(input.held(Button::w));
}

TEST_CASE("the game hears typed text while it has the keys, wherever the mouse is") {
    Playing playing{R"({"actors": [{"name": "door", "wires": [
        {"on": "TextTyped", "when": {"text": "ö"}, "send": "Destroy"}]}],
        "subsystems": {"input": {}}})"};
    editor::GameInput game;
    for (const bool focused : {false, true}) {
        game.set_focused(playing.play(), focused);
        game.pass(playing.play(), Window::Typed{U'ö'});
        playing.steps(1);
        CHECK(static_cast<bool>(playing.play().world().find("/door")) != focused);
    }
}

TEST_CASE("simulated input neither shows in the log unasked, nor pushes other messages out") {
    editor::MessageLog log{50, 100'000};
    log.add({.id = 1, .type = "Damage"});
    for (std::uint64_t id = 2; id < 500; ++id) {
        log.add({.id = id, .type = "SimulateHand"});
    }
    REQUIRE(log.matching({}).size() == 1);
    CHECK(log.matching({}).front()->type == "Damage");
    CHECK(log.matching({.type = "hand"}).back()->id == 499);
}

}  // namespace
}  // namespace troupe::test
