#include <troupe/core.hpp>

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

using namespace troupe;

namespace {

struct Sum {
    int value = 0;

    static void describe(MessageType<Sum>& type) { type.name("Sum").field("value", &Sum::value); }
};

}  // namespace

TEST_CASE("background work runs on another thread, and its reply arrives in a later step") {
    World world{Registry{}};
    const Actor actor = world.spawn();
    Probe<Sum> sums{actor};
    std::atomic<bool> may_end = false;
    std::thread::id worker;
    world.background(
        [&, number = std::make_unique<int>(42)] {
            worker = std::this_thread::get_id();
            may_end.wait(false);
            return Sum{*number};
        },
        actor);
    world.step();
    CHECK(sums.empty());
    may_end = true;
    may_end.notify_one();
    while (sums.empty()) {
        world.step();
    }
    CHECK(sums[0].value == 42);
    CHECK(worker != std::this_thread::get_id());
}

TEST_CASE("background work that throws is logged with its actor, and has no reply") {
    std::string log;
    World world{Registry{}, {.log = [&](Severity, std::string_view text) { log = text; }}};
    const Actor actor = world.spawn({.name = "asker"});
    Probe<Sum> sums{actor};
    world.background([]() -> Sum { throw Error{"no luck"}; }, actor);
    while (log.empty()) {
        world.step();
    }
    CHECK(log == "background work for /asker threw: no luck");
    CHECK(sums.empty());
}

TEST_CASE("a reply to an actor that has died is dropped and counted") {
    World world{Registry{}};
    const Actor actor = world.spawn();
    world.background([] { return Sum{}; }, actor);
    actor.destroy();
    while (world.statistics().dropped == 0) {
        world.step();
    }
    CHECK(world.statistics().errors == 0);
}

TEST_CASE("a world that ends waits for the work that has begun") {
    std::atomic<int> stage = 0;
    {
        World world{Registry{}};
        world.background(
            [&stage] {
                stage = 1;
                stage.notify_one();
                std::this_thread::sleep_for(std::chrono::milliseconds{20});
                return Sum{++stage};
            },
            world.spawn());
        stage.wait(0);
    }
    CHECK(stage == 2);
}
