#include "support/play.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

std::string scene_in_lane(const std::string& lane) {
    return R"({"prefabs": {"clock": {
        "behaviours": [{"type": "Timer", "seconds": 0.1, "repeat": true}, "Counter"],
        "wires": [{"on": "Timeout", "send": "Count"},
                  {"on": "Heal", "after": 0.5, "to": "/late", "send": "Count"}]}},
      "actors": [{"name": "menu", "lane": ")" +
           lane +
           R"(", "behaviours": ["IgnorePause"], "children": [{"name": "clock", "prefab": "clock"}]},
                 {"name": "game", "prefab": "clock"}, {"name": "late", "behaviours": ["Counter"]}]})";
}

int count_of(Play& play, const char* path) {
    return play.at(path).value("Counter.value").as<int>();
}

TEST_CASE("IgnorePause keeps a subtree's updates and timers running, in any lane") {
    for (const char* lane : {"main", "other"}) {
        Play play{scene_in_lane(lane)};
        play.at("/menu/clock").send(play.world.message("Heal"));
        play.at("/game").send(play.world.message("Heal"));
        play.at("/menu/clock").send_after(0.25, Set{"Timer.seconds", 0.05});
        play.steps(6);
        play.world.pause();
        play.steps(24);
        CHECK(count_of(play, "/game") == 1);
        CHECK(count_of(play, "/menu/clock") == 8);
        CHECK(count_of(play, "/late") == 0);
        play.steps(1);
        CHECK(count_of(play, "/late") == 1);
        CHECK(play.world.time() == doctest::Approx{0.1});

        play.at("/menu").set("IgnorePause.enabled", false);
        play.steps(60);
        CHECK(count_of(play, "/menu/clock") == 8);
        play.world.pause(false);
        play.steps(25);
        CHECK(count_of(play, "/late") == 2);
    }
}

TEST_CASE("a save that is made in a pause goes on as the run does") {
    Play play{scene_in_lane("other")};
    play.world.pause();
    play.at("/menu/clock").send(play.world.message("Heal"));
    play.steps(10);
    save_game(play.world, (play.path() / "a.save").string());
    World loaded{stock_registry()};
    load_game(loaded, (play.path() / "a.save").string());
    for (int step = 0; step < 30; ++step) {
        play.world.step();
        loaded.step();
        REQUIRE(loaded.hash() == play.world.hash());
    }
    CHECK(count_of(play, "/late") == 1);
}

class Ear : public Behaviour {
public:
    std::string heard;

    static void describe(BehaviourType<Ear>& type) { type.name("Ear").handles<&Ear::hear>(); }

private:
    void hear(const Action& action) {
        heard += (action.pressed ? "+" : "-") + action.name + (action.cancelled ? "! " : " ");
    }
};

struct Contexts : Play {
    Contexts()
        : Play{R"({"subsystems": {"input": {
            "actions": {"fire": ["space"], "pause": ["p"], "zoom": ["mouse_wheel_up"], "map": ["m"], "close": ["m"]},
            "contexts": {"play": {"actions": ["fire", "map"]},
                         "map": {"actions": ["zoom", "close"], "active": false, "in_pause": true}}}},
          "actors": [{"name": "ear", "behaviours": ["Ear"], "wires": [
            {"on": "Action", "when": {"name": "pause", "pressed": true}, "to": "@world", "send": "Pause"}]}]})",
               stock_registry().add<Ear>()} {}

    template <class M>
    std::string after(const M& message) {
        world.post(at("@input"), message);
        steps(2);
        return std::exchange(at("/ear").get<Ear>()->heard, {});
    }

    Input& input = world.subsystem<Input>();
};

TEST_CASE_FIXTURE(Contexts,
                  "a pause cuts off a held action once, and it takes a new press to begin again") {
    CHECK(after(InputButton{Button::space}) == "+fire ");
    CHECK(after(InputButton{Button::p}) == "+pause -fire! ");
    CHECK(input.value("fire") == 0);
    CHECK(after(InputButton{Button::p, false}) == "-pause ");
    CHECK(after(InputButton{Button::p}) == "+pause ");
    CHECK(input.value("fire") == 1);
    CHECK(after(InputButton{Button::space, false}) == "");
    CHECK(after(InputButton{Button::space}) == "+fire ");
}

TEST_CASE_FIXTURE(Contexts, "the key that switches contexts does not also act in the new one") {
    CHECK(after(InputButton{Button::m}) == "+map ");
    CHECK(after(SetContext{"play", false}) == "-map! ");
    CHECK(after(SetContext{"map", true}) == "");
    CHECK(after(InputButton{Button::a}) == "");
    CHECK(after(InputButton{Button::m, false}) == "");
    CHECK(after(InputButton{Button::m}) == "+close ");
}

TEST_CASE_FIXTURE(
    Contexts, "an action with in_pause is delivered in a pause, and the wheel's ends by itself") {
    world.pause();
    CHECK(after(InputScroll{{0, 1}}) == "");
    CHECK(after(SetContext{"map"}) == "");
    CHECK(after(InputScroll{{0, 1}}) == "+zoom -zoom ");
    CHECK(after(InputButton{Button::space}) == "");
}

TEST_CASE_FIXTURE(Contexts,
                  "an action in two contexts needs one, and an unknown name is reported") {
    input.contexts["map"].actions.emplace_back("fire");
    CHECK(after(InputButton{Button::space}) == "+fire ");
    CHECK(after(SetContext{"plai", false}) == "");
    CHECK_SAYS(log, R"(there is no context "plai"; did you mean "play"?)");
    CHECK_SAYS(faults_in(R"({"subsystems": {"input": {"actions": {"fire": []},
                             "contexts": {"play": {"actions": ["fyre"]}}}}})"),
               R"(there is no action "fyre"; did you mean "fire"?)");
}

}  // namespace
}  // namespace troupe::test
