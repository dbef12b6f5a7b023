#include "core/stage.hpp"

#include <stdexcept>

namespace troupe::test {
namespace {

[[noreturn]] void fail() {
    throw std::logic_error{"out of cheese"};
}

TEST_CASE_FIXTURE(Stage, "a handler that throws is disabled and logged, and the world goes on") {
    const Actor a = cast("a");
    const Understudy& second = a.add<Understudy>();
    player(a).on_ping = [](Ping&) { fail(); };
    a.send(Ping{1});
    a.send(Ping{2});
    CHECK(play() == "a:1");
    CHECK(second.heard == std::vector{1, 2});
    CHECK(world.statistics().errors == 1);
    for (const std::string_view part : {"/a", "Player", "Ping", "out of cheese"}) {
        CHECK_MESSAGE(logged(part), log);
    }
}

TEST_CASE_FIXTURE(Stage, "an update that throws does not cost the others theirs") {
    const Actor before = cast("before");
    const Actor faulty = cast("faulty");
    const Actor after = cast("after");
    player(faulty).on_update = [] { throw 42; };
    play(2);
    CHECK(player(before).updates == 2);
    CHECK(player(faulty).updates == 1);
    CHECK(player(after).updates == 2);
    CHECK(logged("/faulty"));
}

TEST_CASE_FIXTURE(Stage, "a start that throws disables its behaviour and leaves the actor") {
    const Actor a = enter("a", {}, [](Player& made) { made.on_start = fail; });
    CHECK_FALSE(player(a).enabled);
    CHECK(logged("out of cheese"));
}

TEST_CASE_FIXTURE(Stage, "a stop that throws does not keep the others from stopping") {
    const Actor top = cast("top");
    player(cast("child", top)).on_stop = fail;
    top.destroy();
    CHECK(play() == "child.stop top.stop");
    CHECK(world.statistics().errors == 1);
}

TEST_CASE_FIXTURE(Stage, "a spawn whose preparation throws leaves nothing behind") {
    CHECK_THROWS_AS(enter("a", {}, [](Player&) { fail(); }), std::logic_error);
    CHECK(world.roots().empty());
    CHECK(play() == "");
}

TEST_CASE_FIXTURE(Stage, "a handler that throws in a call does not disable the caller") {
    const Actor caller = cast("caller");
    const Actor callee = cast("callee");
    player(callee).on_ping = [](Ping&) { fail(); };
    player(caller).on_update = [&] { callee.call(Ping{}); };
    play();
    CHECK(player(caller).enabled);
    CHECK_FALSE(player(callee).enabled);
}

TEST_CASE("a world that rethrows finishes the step, throws the first error, and can go on") {
    Stage stage{{.on_error = OnError::rethrow}};
    const Actor a = stage.cast("a");
    const Actor b = stage.cast("b");
    player(a).on_update = fail;
    player(b).on_update = [] { throw Error{"second"}; };
    const Actor c = stage.cast("c");
    CHECK_THROWS_WITH(stage.world.step(), doctest::Contains("out of cheese"));
    CHECK_NOTHROW(stage.world.step());
    CHECK(player(c).updates == 2);
}

TEST_CASE_FIXTURE(Stage, "stepping the world from a callback is an error") {
    player(cast("a")).on_update = [&] { world.step(); };
    play();
    CHECK(world.steps() == 1);
    CHECK(world.statistics().errors == 1);
}

TEST_CASE("an endless exchange is cut at the budget, with an error that names the loop") {
    Stage stage{{.limits = {.deliveries = 1000}}};
    const Actor left = stage.cast("left");
    const Actor right = stage.cast("right");
    int deliveries = 0;
    player(left).on_ping = [&](Ping&) {
        ++deliveries;
        right.send(Note{});
    };
    player(right).on_note = [&](const Note&) {
        ++deliveries;
        left.send(Ping{});
    };
    left.send(Ping{});
    stage.play();
    // The router watches 64 more, to see what the loop is made of.
    CHECK(deliveries == 1000 + 64);
    CHECK(stage.world.statistics().errors == 1);
    CHECK(stage.world.statistics().dropped == 1);
    for (const std::string_view part : {"/left", "/right", "Ping", "Note"}) {
        CHECK_MESSAGE(stage.logged(part), stage.log);
    }
    CHECK(stage.play() == "");
}

TEST_CASE("the budget grows with the number of actors") {
    Stage stage{{.limits = {.deliveries = 10, .deliveries_per_actor = 4}}};
    for (int count = 0; count < 100; ++count) {
        const Actor actor = stage.world.spawn<Understudy>();
        for (int number = 0; number < 3; ++number) {
            actor.send(Ping{number});
        }
    }
    stage.play();
    CHECK(stage.log == "");
    CHECK(stage.world.roots().back().get<Understudy>()->heard == std::vector{0, 1, 2});
}

}  // namespace
}  // namespace troupe::test
