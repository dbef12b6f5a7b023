#include "support/play.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/behaviours/state_machine.hpp>
#include <troupe/behaviours/timer.hpp>
#include <troupe/behaviours/tween.hpp>

#include <glm/geometric.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

std::string with_behaviour(const std::string& behaviour) {
    return R"({"prefabs": {"p": {"name": "made"}}, "actors": [{"name": "a", "behaviours": [)" +
           behaviour + "]}]}";
}

}  // namespace

TEST_CASE("a timer times out once, in the step that ends its time, until it is started again") {
    Play play{with_behaviour(R"({"type": "Timer", "seconds": 0.5})")};
    Probe<Timeout> timeouts{play.at("/a")};
    play.steps(29);
    CHECK(timeouts.empty());
    play.steps(1);
    CHECK(timeouts.size() == 1);
    play.steps(90);
    CHECK(timeouts.size() == 1);
    play.at("/a").send(StartTimer{});
    play.steps(30);
    CHECK(timeouts.size() == 2);
}

TEST_CASE("a repeating timer does not drift, and can be stopped") {
    Play play{with_behaviour(R"({"type": "Timer", "seconds": 0.025, "repeat": true})")};
    Probe<Timeout> timeouts{play.at("/a")};
    play.steps(6000);
    CHECK(timeouts.size() == 4000);
    play.at("/a").send(StopTimer{});
    play.steps(10);
    CHECK(timeouts.size() == 4000);
}

TEST_CASE("a lifetime ends its actor, and stands still while disabled") {
    Play play{with_behaviour(R"({"type": "Lifetime", "seconds": 0.1, "enabled": false})")};
    const Actor actor = play.at("/a");
    play.steps(20);
    actor.set("Lifetime.enabled", true);
    play.steps(5);
    CHECK(actor.alive());
    play.steps(1);
    CHECK_FALSE(actor.alive());
}

TEST_CASE("a counter reports its goal as it crosses it, and never wraps round") {
    Play play{with_behaviour(R"({"type": "Counter", "value": 2, "goal": 0})")};
    const Actor actor = play.at("/a");
    Probe<GoalReached> reached{actor};
    Probe<Counted> counted{actor};
    for (const std::int64_t amount : {-1L, -3L, -1L, INT64_MIN}) {
        actor.send(Count{amount});
    }
    play.steps(1);
    CHECK(reached.size() == 1);
    CHECK(counted[1].value == -2);
    CHECK(counted.back().value == INT64_MIN);
}

TEST_CASE("a spawner makes batches on its ring until its limit") {
    Play play{with_behaviour(R"({"type": "Spawner", "prefab": "p", "count": 20, "seconds": 0.5,
                                 "limit": 50, "inner_radius": 3, "radius": 4})")};
    play.at("/a").set("position", glm::vec3{10, 1, 0});
    Probe<Spawned> spawned{play.at("/a")};
    play.steps(29);
    CHECK(spawned.empty());
    play.steps(1);
    CHECK(spawned.size() == 20);
    play.steps(200);
    CHECK(spawned.size() == 50);
    for (const Spawned& each : spawned) {
        const glm::vec3 offset = each.actor.get<Hierarchy>()->position() - glm::vec3{10, 1, 0};
        CHECK(glm::length(offset) == doctest::Approx(3.5).epsilon(0.126));
        CHECK(offset.y == 0);
    }
}

TEST_CASE("a spawner with no interval waits to be asked, and can give a parent") {
    Play play{R"({"prefabs": {"p": {"name": "made"}}, "actors": [
        {"name": "bin", "position": [5, 0, 0], "scale": 2},
        {"name": "a", "position": [1, 2, 3],
         "behaviours": [{"type": "Spawner", "prefab": "p", "parent": "/bin"}]}]})"};
    play.steps(100);
    CHECK(play.at("/bin").children().empty());
    play.at("/a").call(SpawnBatch{});
    CHECK(near(play.position("/bin/made"), {1, 2, 3}));
}

TEST_CASE("a tween eases a position from where it is, and ends exactly") {
    Play play{R"({"actors": [{"name": "a", "position": [2, 0, 0], "behaviours": [
        {"type": "Tween", "property": "position", "to": [6, 0, 0], "ease": "in"}]}]})"};
    CHECK(play.position("/a") == glm::vec3{2, 0, 0});
    Probe<TweenFinished> finished{play.at("/a")};
    play.steps(30);
    CHECK(near(play.position("/a"), {3, 0, 0}));
    play.steps(30);
    CHECK(play.position("/a") == glm::vec3{6, 0, 0});
    CHECK(finished.size() == 1);
    play.at("/a").send(PlayTween{.reverse = true});
    play.steps(60);
    CHECK(play.position("/a") == glm::vec3{2, 0, 0});
    CHECK(finished.size() == 2);
}

TEST_CASE("a tween turns, fades colours, counts in whole numbers and bounces") {
    Play play{R"({"actors": [
        {"name": "turn", "children": [{"name": "tip", "position": [0, 0, -1]}],
         "behaviours": [{"type": "Tween", "property": "rotation", "to": [0, 90, 0]}]},
        {"name": "fade", "behaviours": [
          {"type": "Tween", "property": "color", "from": "#000", "to": "#ff0000"}]},
        {"name": "count", "behaviours": ["Counter", {"type": "Tween", "property": "Counter.value",
                                                    "to": 9, "repeat": "bounce"}]}]})"};
    play.steps(20);
    CHECK(near(play.position("/turn/tip"), {-0.5F, 0, -0.8660F}));
    CHECK(play.at("/fade").value("color").as<Color>().r == doctest::Approx(1.0 / 3));
    CHECK(play.at("/count").get<Counter>()->value == 3);
    play.steps(60);
    CHECK(play.at("/count").get<Counter>()->value == 6);
    CHECK(play.log.empty());
}

TEST_CASE("a tween of a behaviour's number writes nothing until it plays") {
    Play play{R"({"actors": [{"name": "a", "wires": [{"on": "Died", "send": "Destroy"}],
        "behaviours": [{"type": "Tween", "property": "Health.current", "to": 0},
                       {"type": "Health", "max": 500}]}]})"};
    const Actor actor = play.at("/a");
    play.steps(30);
    REQUIRE(actor.alive());
    CHECK(actor.get<Health>()->current == doctest::Approx(250));
    play.steps(30);
    CHECK(!actor.alive());
    CHECK(play.log.empty());
}

TEST_CASE("a tween's wrong property or value is a located fault") {
    CHECK_SAYS(faults_in(with_behaviour(R"({"type": "Tween", "property": "positon"})")),
               "did you mean \"position\"");
    CHECK_SAYS(faults_in(with_behaviour(R"({"type": "Tween", "property": "visible", "to": true})")),
               "cannot be tweened");
}

TEST_CASE("a state machine moves on matching messages and after a while") {
    Play play{with_behaviour(R"({"type": "StateMachine", "states": ["shut", "open", "broken"],
        "transitions": [
          {"from": "shut", "on": "Damage", "when": {"amount": 0.1}, "to": "open"},
          {"from": "open", "after": 0.5, "to": "shut"},
          {"on": "Died", "to": "broken"}]})")};
    const Actor door = play.at("/a");
    const auto& machine = *door.get<StateMachine>();
    Probe<StateEntered> entered{door};
    Probe<StateLeft> left{door};
    door.send(Damage{5});
    play.steps(1);
    CHECK(machine.state() == "shut");
    door.send(Damage{0.1F});
    play.steps(29);
    CHECK(machine.state() == "open");
    play.steps(1);
    CHECK(machine.state() == "shut");
    door.send(Died{});
    play.world.broadcast(Died{});
    play.steps(1);
    CHECK(machine.state() == "broken");
    CHECK(entered.size() == 4);
    CHECK(entered[0].state == "shut");
    CHECK(left.size() == 3);
}

TEST_CASE("a state machine's unknown state or message is a fault") {
    const auto with_transition = [](const std::string& transition) {
        return faults_in(with_behaviour(
            R"({"type": "StateMachine", "states": ["a"], "transitions": [)" + transition + "]}"));
    };
    CHECK_SAYS(with_transition(R"({"on": "Died", "to": "b"})"), R"("b" is not among "states")");
    CHECK_SAYS(with_transition(R"({"on": "Deid", "to": "a"})"), "did you mean \"Died\"");
    CHECK_SAYS(with_transition(R"({"to": "a"})"), "needs either");
}

TEST_CASE("a tween of angles in degrees goes the way that it is written") {
    const auto yaw_half_way = [](const std::string& start, const std::string& values) {
        Play play{R"({"actors": [{"name": "a", "rotation": )" + start +
                  R"(, "behaviours": [{"type": "Tween", "property": "rotation", )" + values +
                  "}]}]}"};
        play.steps(30);
        const glm::vec3 back = play.at("/a").value("rotation").as<glm::quat>() * glm::vec3{0, 0, 1};
        return std::lround(glm::degrees(std::atan2(back.x, back.z)) + 360) % 360;
    };
    CHECK(yaw_half_way("[0, 0, 0]", R"("from": [0, 0, 0], "to": [0, 360, 0])") == 180);
    CHECK(yaw_half_way("[0, 0, 0]", R"("from": [0, 0, 0], "to": [0, 270, 0])") == 135);
    CHECK(yaw_half_way("[0, 0, 0]", R"("from": [0, 350, 0], "to": [0, 10, 0])") == 180);
    CHECK(yaw_half_way("[0, 0, 0]", R"("to": [0, -270, 0])") == 225);
    CHECK(yaw_half_way("[0, 200, 0]", R"("to": [0, 300, 0])") == 250);
}
