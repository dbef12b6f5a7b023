#include "core/stage.hpp"

namespace troupe::test {
namespace {

struct Wrapped : Stage {
    Actor actor = cast("a");
    Filter<'A'>& inner = actor.add<Filter<'A'>>();
    Probe<Ping> at_wires{actor};
};

TEST_CASE_FIXTURE(Wrapped, "the last behaviour's wrapper is outermost") {
    const auto bracket = [this](const char* before, const char* after) {
        return [=, this](Ping& ping, Next<Ping> next) {
            journal += before;
            next(ping);
            journal += after;
        };
    };
    inner.around = bracket("(", " )");
    actor.add<Filter<'B'>>().around = bracket("[", "]");
    actor.send(Ping{1});
    CHECK(play() == "[( a:1 )]");
}

TEST_CASE_FIXTURE(Wrapped, "a wrapper can change a message for every handler and the wires") {
    const Understudy& second = actor.add<Understudy>();
    inner.around = [](Ping& ping, Next<Ping> next) { next(Ping{ping.number * 2}); };
    actor.send(Ping{4});
    CHECK(play() == "a:8");
    CHECK(second.heard == std::vector{8});
    CHECK(at_wires.front().number == 8);
}

TEST_CASE_FIXTURE(Wrapped, "a dropped message skips the handlers and the wires") {
    inner.around = [](Ping&, Next<Ping>) {};
    CHECK_FALSE(actor.call(Ping{1}));
    CHECK(take() == "");
    CHECK(at_wires.empty());
}

TEST_CASE_FIXTURE(Wrapped, "a wrapper can repeat a message through the inner wrappers") {
    inner.around = [](Ping& ping, Next<Ping> next) { next(Ping{ping.number + 10}); };
    actor.add<Filter<'B'>>().around = [](Ping&, Next<Ping> next) {
        next(Ping{1});
        next(Ping{2});
    };
    actor.send(Ping{});
    CHECK(play() == "a:11 a:12");
    CHECK(at_wires.size() == 2);
}

TEST_CASE_FIXTURE(Wrapped, "next says whether a handler ran") {
    std::vector<bool> answers;
    inner.around = [&](Ping& ping, Next<Ping> next) { answers.push_back(next(ping)); };
    actor.call(Ping{});
    player(actor).enabled = false;
    actor.call(Ping{});
    CHECK(answers == std::vector{true, false});
}

TEST_CASE_FIXTURE(Wrapped, "a disabled wrapper lets the message through") {
    inner.around = [](Ping&, Next<Ping>) {};
    inner.enabled = false;
    actor.send(Ping{1});
    CHECK(play() == "a:1");
}

TEST_CASE_FIXTURE(Wrapped, "no handler runs after a wrapper destroys the actor") {
    inner.around = [&](Ping& ping, Next<Ping> next) {
        actor.destroy();
        next(ping);
    };
    actor.send(Ping{1});
    CHECK(play() == "a.stop");
}

TEST_CASE_FIXTURE(Wrapped, "a handler that throws is disabled, and its wrapper is not") {
    inner.around = [](Ping& ping, Next<Ping> next) { next(ping); };
    player(actor).on_ping = [](Ping&) { throw Error{"broken"}; };
    actor.send(Ping{1});
    play();
    CHECK_FALSE(player(actor).enabled);
    CHECK(inner.enabled);
}

TEST_CASE_FIXTURE(Wrapped, "a handler can add a behaviour in the middle of a delivery") {
    inner.around = [](Ping& ping, Next<Ping> next) {
        next(ping);
        next(Ping{2});
    };
    player(actor).on_ping = [&](Ping&) { actor.add<Understudy>(); };
    actor.send(Ping{1});
    CHECK(play() == "a:1 a:2");
    actor.send(Ping{3});
    play();
    CHECK(actor.get<Understudy>()->heard == std::vector{3, 2});
}

}  // namespace
}  // namespace troupe::test
