#include "core/stage.hpp"

#include <numeric>
#include <thread>

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "a post made during a step waits for the next") {
    const Actor a = cast("a");
    player(a).on_ping = [&](Ping&) { world.post(a, Note{"posted"}); };
    a.send(Ping{1});
    CHECK(play() == "a:1");
    CHECK(play() == "a:posted");
}

TEST_CASE_FIXTURE(Stage, "posts from several threads all arrive, each thread's in order") {
    constexpr int each = 2000;
    std::vector<Actor> actors(4);
    std::vector<std::thread> threads;
    for (Actor& actor : actors) {
        actor = world.spawn<Understudy>();
        threads.emplace_back([this, actor] {
            for (int number = 0; number < each; ++number) {
                world.post(actor, Ping{number});
            }
        });
    }
    for (std::thread& thread : threads) {
        play(50);
        thread.join();
    }
    play();
    std::vector<int> expected(each);
    std::iota(expected.begin(), expected.end(), 0);
    for (const Actor actor : actors) {
        CHECK(actor.get<Understudy>()->heard == expected);
    }
}

TEST_CASE_FIXTURE(Stage, "a post to an actor that has died since is dropped and counted") {
    const Actor a = cast("a");
    world.post(a, Ping{1});
    a.destroy();
    CHECK(play() == "a.stop");
    CHECK(world.statistics().dropped == 1);
}

TEST_CASE("a post past the limit is refused until a step has taken the others") {
    Stage stage{{.limits = {.posts_waiting = 2}}};
    const Actor a = stage.cast("a");
    stage.world.post(a, Ping{1});
    stage.world.post(a, Ping{2});
    CHECK_THROWS_AS(stage.world.post(a, Ping{3}), Error);
    CHECK(stage.play() == "a:1 a:2");
    stage.world.post(a, Ping{4});
    CHECK(stage.play() == "a:4");
}

TEST_CASE_FIXTURE(Stage, "a step begins with the work posted to its thread's dispatcher") {
    const Actor a = cast("a");
    Dispatcher& dispatcher = Dispatcher::current();
    std::thread{[&] { dispatcher.post([a] { a.send(Ping{1}); }); }}.join();
    CHECK(play() == "a:1");
}

}  // namespace
}  // namespace troupe::test
