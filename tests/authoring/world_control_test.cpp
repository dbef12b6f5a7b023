#include "support/play.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/spatial/proximity.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

constexpr const char* level = R"({"subsystems": {"proximity": {"cell_size": 2}},
    "actors": [{"name": "a", "behaviours": ["Counter", {"type": "Timer", "seconds": 0, "repeat": true}],
                "wires": [{"on": "Timeout", "send": "Count"}]}]})";

std::int64_t count(const Play& play) {
    return play.at("/a").get<Counter>()->value;
}

}  // namespace

TEST_CASE("LoadScene replaces the actors and the settings when the step ends") {
    Play play{level};
    const Actor old = play.at("/a");
    const std::string next = play.write("next.json", R"({"actors": [{"name": "b"}]})").string();
    play.at("@world").send(LoadScene{.file = {next}});
    play.steps(1);
    CHECK_FALSE(old.alive());
    CHECK(play.world.roots() == std::vector{play.at("/b")});
    CHECK(play.world.subsystem<Proximity>().cell_size() == 8);
    CHECK(play.world.steps() == 1);
    CHECK(play.log.empty());
}

TEST_CASE("LoadScene with no file starts the scene again, and ends a pause") {
    Play play{level};
    play.steps(5);
    play.at("@world").send(Pause{});
    play.at("@world").send(LoadScene{});
    play.steps(3);
    CHECK(count(play) == 2);
    CHECK(play.world.subsystem<Proximity>().cell_size() == 2);
}

TEST_CASE("a faulty scene is logged and leaves the running one alone") {
    Play play{level};
    const Actor old = play.at("/a");
    const auto bad = play.write("bad.json", R"({"actors": [{"behaviours": [
        {"type": "Follow", "target": "/a"}]}]})");
    play.at("@world").send(LoadScene{.file = {bad.string()}});
    play.steps(2);
    CHECK(old.alive());
    CHECK(count(play) == 2);
    CHECK_SAYS(play.log, "bad.json:2:38");
    CHECK(play.world.statistics().errors == 1);
}

TEST_CASE("a pause stops updates and time from the next step, while messages still arrive") {
    Play play{level};
    play.at("@world").send(Pause{.paused = true});
    play.steps(1);
    const double time = play.world.time();
    play.at("/a").send(Count{10});
    play.steps(10);
    CHECK(count(play) == 11);
    CHECK(play.world.time() == time);
    play.at("@world").send(Pause{});
    play.steps(3);
    CHECK(count(play) == 13);
}

TEST_CASE("Quit asks the loop to end") {
    Play play{level};
    play.steps(1);
    CHECK_FALSE(play.world.quitting());
    play.at("@world").send(Quit{});
    play.steps(1);
    CHECK(play.world.quitting());
}
