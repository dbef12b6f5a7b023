#include "core/stage.hpp"

#include <cmath>

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "a delayed message arrives in the step in which its time is up") {
    const Ticket ticket = cast("a").send_after(0.5, Ping{1});
    CHECK(play(29) == "");
    CHECK(ticket.active());
    CHECK(play() == "a:1");
    CHECK_FALSE(ticket.active());
    CHECK(play(60) == "");
}

TEST_CASE_FIXTURE(Stage, "a delay that is a whole number of steps is not lost to rounding") {
    const Actor a = cast("a");
    for (int round = 0; round < 20; ++round) {
        a.send_after(0.1F, Ping{1});
        a.send_after(0.1, Ping{2});
        CHECK(play(5) == "");
        CHECK(play().size() == std::string{"a:1 a:2"}.size());
    }
}

TEST_CASE_FIXTURE(Stage, "a message with no delay never arrives in the step that sent it") {
    const Actor a = cast("a");
    player(a).on_ping = [&](Ping& ping) { a.send_after(0, Ping{ping.number + 1}); };
    a.send(Ping{1});
    CHECK(play() == "a:1");
    CHECK(play() == "a:2");
    CHECK(play() == "a:3");
}

TEST_CASE_FIXTURE(Stage, "delayed messages arrive by time, and then in the order of sending") {
    const Actor a = cast("a");
    a.send_after(0.2, Note{"last"});
    for (int number = 1; number <= 4; ++number) {
        a.send_after(0.1, Ping{number});
    }
    CHECK(play(12) == "a:1 a:2 a:3 a:4 a:last");
}

TEST_CASE_FIXTURE(Stage, "a cancelled timer does not fire, even in the step in which it is due") {
    const Actor a = cast("a");
    a.send_after(0, Ping{1});
    const Ticket second = a.send_after(0, Ping{2});
    player(a).on_ping = [&](Ping&) { second.cancel(); };
    CHECK(play(2) == "a:1");
    CHECK_FALSE(second.active());
}

TEST_CASE_FIXTURE(Stage, "a spent ticket cannot cancel a later timer") {
    const Actor a = cast("a");
    const Ticket spent = a.send_after(0, Ping{1});
    play();
    const Ticket later = a.send_after(0, Ping{2});
    spent.cancel();
    Ticket{}.cancel();
    CHECK(spent != later);
    CHECK(play() == "a:2");
}

TEST_CASE_FIXTURE(Stage, "a timer ends with its actor") {
    const Actor a = cast("a");
    const Ticket ticket = a.send_after(0.1, Ping{1});
    a.destroy();
    cast("heir");
    CHECK_FALSE(ticket.active());
    CHECK_FALSE(a.send_after(0, Ping{2}).active());
    CHECK(play(10) == "a.stop");
}

TEST_CASE_FIXTURE(Stage, "a delay that is not a number is refused") {
    CHECK_THROWS_AS(cast("a").send_after(std::nan(""), Ping{}), Error);
}

TEST_CASE_FIXTURE(Stage, "a pause holds time, timers and updates, but not messages") {
    const Actor a = cast("a");
    a.send_after(0.05, Ping{1});
    world.pause();
    a.send(Ping{2});
    CHECK(play(10) == "a:2");
    CHECK(world.time() == 0);
    CHECK(player(a).updates == 0);

    world.pause(false);
    CHECK(play(2) == "");
    CHECK(play() == "a:1");
}

}  // namespace
}  // namespace troupe::test
