#include "core/stage.hpp"

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "a sent message waits for the step, and reaches that actor alone") {
    const Actor a = cast("a");
    cast("child", a);
    a.send(Ping{1});
    CHECK(take() == "");
    CHECK(play() == "a:1");
    CHECK(play() == "");
}

TEST_CASE_FIXTURE(Stage, "queued messages arrive first in, first out, across types") {
    const Actor a = cast("a");
    const Actor b = cast("b");
    player(a).on_ping = [&](Ping& ping) { b.send(Ping{ping.number + 10}); };
    a.send(Ping{1});
    a.send(Note{"between"});
    a.send(Ping{2});
    CHECK(play() == "a:1 a:between a:2 b:11 b:12");
}

TEST_CASE_FIXTURE(Stage, "a handler's argument is intact after it sends 10,000 of its own type") {
    const Actor a = cast("a");
    const Actor sink = world.spawn<Player>();
    const std::string text(200, 'x');
    int arrived = 0;
    std::string afterwards;
    player(sink).on_note = [&](const Note& note) {
        arrived += note.text == std::to_string(arrived) ? 1 : 0;
    };
    player(a).on_note = [&](const Note& note) {
        for (int index = 0; index < 10'000; ++index) {
            sink.send(Note{std::to_string(index)});
        }
        afterwards = note.text;
    };
    a.send(Note{text});
    play();
    CHECK(afterwards == text);
    CHECK(arrived == 10'000);
}

TEST_CASE_FIXTURE(Stage, "a message sent up stops at the nearest actor with a handler") {
    const Actor top = cast("top");
    const Actor middle = cast("middle", top);
    const Actor bare = world.spawn<>({.parent = world.spawn<>({.parent = middle})});
    bare.send(Ping{1}, Route::up);
    middle.send(Ping{2}, Route::up);
    CHECK(play() == "middle:1 middle:2");

    player(middle).enabled = false;
    bare.send(Ping{3}, Route::up);
    CHECK(play() == "top:3");
}

TEST_CASE_FIXTURE(Stage, "a message sent down reaches the whole subtree, parents first") {
    const Actor top = cast("top", cast("above"));
    const Actor bare = world.spawn<>({.parent = top});
    cast("leaf", cast("branch", bare));
    top.send(Ping{1}, Route::down);
    CHECK(play() == "top:1 branch:1 leaf:1");
}

TEST_CASE_FIXTURE(Stage, "a change to a message on one actor is not seen by the next") {
    const Actor top = cast("top");
    cast("child", top);
    player(top).on_ping = [](Ping& ping) { ping.number = 99; };
    top.send(Ping{1}, Route::down);
    world.broadcast(Ping{2});
    CHECK(play() == "top:1 child:1 top:2 child:2");
}

TEST_CASE_FIXTURE(Stage, "a route is worked out at delivery") {
    const Actor child = world.spawn<>({.parent = cast("old")});
    child.send(Ping{1}, Route::up);
    child.set_parent(cast("new"));
    CHECK(play() == "new:1");
}

TEST_CASE_FIXTURE(Stage, "a call is delivered now, and can carry an answer back") {
    const Actor a = cast("a");
    player(a).on_ping = [](Ping& ping) { ping.number *= 2; };
    Ping question{21};
    CHECK(a.call(question));
    CHECK(question.number == 42);
    CHECK(take() == "a:21");
    CHECK_FALSE(world.spawn<>().call(question));
    CHECK_FALSE(Actor{}.call(question));
}

TEST_CASE("calls nest only as deep as the limit") {
    Stage stage{{.limits = {.nested_calls = 8}}};
    const Actor a = stage.cast("a");
    int depth = 0;
    player(a).on_ping = [&](Ping& ping) {
        ++depth;
        a.call(ping);
    };
    a.call(Ping{});
    CHECK(depth == 8);
    CHECK(stage.logged("8"));
    CHECK(stage.world.statistics().errors == 1);
}

TEST_CASE_FIXTURE(Stage, "a broadcast reaches every actor with a handler, oldest first") {
    const Actor first = cast("first");
    cast("b");
    world.spawn<>();
    first.destroy();
    cast("c");
    take();
    world.broadcast(Ping{1});
    CHECK(play() == "b:1 c:1");
}

TEST_CASE_FIXTURE(Stage, "a broadcast with a tag reaches the actors that have it") {
    const Actor a = cast("a");
    const Actor b = cast("b");
    cast("c").add_tag("blue");
    b.add_tag("red");
    b.add_tag("red");
    a.add_tag("red");
    world.broadcast(Ping{1}, "red");
    world.broadcast(Ping{2}, "nobody's");
    CHECK(play() == "a:1 b:1");

    a.remove_tag("red");
    world.broadcast(Ping{3}, "red");
    CHECK(play() == "b:3");
}

TEST_CASE_FIXTURE(Stage, "tags are listed in alphabetical order, once each") {
    const Actor a = world.spawn<>({.tags = {"red", "big", "red"}});
    a.add_tag("fast");
    CHECK(a.tags() == std::vector<std::string>{"big", "fast", "red"});
    CHECK(a.has_tag("big"));
    CHECK_FALSE(a.has_tag("small"));
}

TEST_CASE_FIXTURE(Stage, "a handler knows its sender, which is null from outside") {
    const Actor a = cast("a");
    const Actor b = cast("b");
    std::vector<Actor> senders;
    player(b).on_ping = [&](Ping&) { senders.push_back(player(b).sender()); };
    player(a).on_ping = [&](Ping& ping) {
        b.call(ping);
        senders.push_back(player(a).sender());
        b.send(ping);
    };
    a.send(Ping{});
    play();
    CHECK(senders == std::vector<Actor>{a, {}, a});
}

TEST_CASE_FIXTURE(Stage, "a disabled behaviour gets no updates and no messages") {
    const Actor a = cast("a");
    a.set("Player.enabled", false);
    a.send(Ping{1});
    CHECK(play() == "");
    CHECK(player(a).updates == 0);
    CHECK_FALSE(a.call(Ping{2}));

    player(a).enabled = true;
    a.send(Ping{3});
    CHECK(play() == "a:3");
    CHECK(player(a).updates == 1);
}

TEST_CASE_FIXTURE(Stage, "a message can be made from its name and fields") {
    cast("a").send(world.message("Ping", Value::Map{{"number", 12.0}}));
    CHECK(play() == "a:12");
    CHECK_THROWS_WITH_AS((void)world.message("Pnig"), doctest::Contains("\"Ping\""), Error);
    CHECK_THROWS_AS((void)world.message("Ping", Value::Map{{"number", "12"}}), Error);
}

TEST_CASE_FIXTURE(Stage, "a probe collects its actor's messages without handling them") {
    const Actor bare = world.spawn<>({.parent = cast("parent")});
    Probe<Ping> pings{bare};
    bare.send(Ping{1});
    bare.send(Note{"other"});
    world.spawn<>().send(Ping{2});
    play();
    CHECK_FALSE(bare.call(Ping{3}));
    REQUIRE(pings.size() == 2);
    CHECK(pings.front().number == 1);
    CHECK(pings.back().number == 3);

    pings.clear();
    CHECK_THROWS_AS((void)pings.back(), std::out_of_range);
    bare.send(Ping{4}, Route::up);
    CHECK(play() == "parent:4");
}

TEST_CASE_FIXTURE(Stage, "messages still flow after a probe is gone") {
    const Actor a = cast("a");
    const Probe<Ping> lasting{a};
    {
        const Probe<Ping> brief{a};
        a.send(Ping{1});
    }
    CHECK(play() == "a:1");
    CHECK(lasting.size() == 1);
}

}  // namespace
}  // namespace troupe::test
