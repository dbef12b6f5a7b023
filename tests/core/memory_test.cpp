#include <troupe/core.hpp>

#include "core/heap_watch.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <vector>

namespace troupe::test {
namespace {

struct Tick {
    int number = 0;

    static void describe(MessageType<Tick>& type) {
        type.name("Tick").field("number", &Tick::number);
    }
};

struct Counter : Behaviour {
    std::function<void(Actor)> work;
    glm::vec3 aim{};
    int ticks = 0;
    int overheard = 0;

    static void describe(BehaviourType<Counter>& type) {
        type.name("Counter")
            .property("aim", &Counter::aim)
            .wraps<&Counter::pass>()
            .handles<&Counter::tick>()
            .listens<&Counter::overhear>();
    }

    void update(float /*dt*/) override {
        if (work) {
            work(actor());
        }
    }
    void pass(Tick& message, Next<Tick> next) { next(message); }
    void tick(const Tick& /*message*/) { ++ticks; }
    void overhear(const Tick& /*message*/) { ++overheard; }
};

struct Busy {
    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            world.step();
        }
    }

    World world{Registry{}.add<Counter>(), {.on_error = OnError::rethrow}};
    Actor top = world.spawn<Counter>({.tags = {"a tag too long for a short string"}});
    Counter& counter = *top.get<Counter>();
};

TEST_CASE("the heap watch sees allocations, in the core library too") {
    const std::int64_t allocations = allocations_so_far();
    const std::int64_t bytes = bytes_in_use();
    const World world{Registry{}};
    CHECK(allocations_so_far() > allocations);
    CHECK(bytes_in_use() > bytes);
}

TEST_CASE_FIXTURE(Busy, "a steady step allocates nothing") {
    const auto work = [this](Actor self) {
        self.send(Tick{});
        self.send(Tick{}, Route::up);
        top.send(Tick{}, Route::down);
        self.call(Tick{});
        self.send_after(0.05, Tick{});
        self.send_after(100, Tick{}).cancel();
        world.broadcast(Tick{});
        world.broadcast(Tick{}, "a tag too long for a short string");
        world.post(self, Tick{});
        self.set("Counter.aim", glm::vec3{1, 2, 3});
        self.send(Set{.property = "Counter.aim", .value = glm::vec3{4, 5, 6}});
    };
    constexpr int children = 40;
    for (int count = 0; count < children; ++count) {
        const Actor child = world.spawn<Counter>({.parent = top});
        child.get<Counter>()->work = work;
        counter.listen<&Counter::overhear>(child);
    }
    run(60);
    counter.ticks = 0;
    counter.overheard = 0;

    const std::int64_t before = allocations_so_far();
    run(100);
    CHECK(allocations_so_far() - before == 0);
    CHECK(counter.ticks == 100 * children * 3);
    CHECK(counter.overheard == 100 * children * (5 + (2 * children)));
    CHECK(top.children().back().get<Counter>()->aim == glm::vec3{4, 5, 6});
}

TEST_CASE("an idle poll allocates nothing") {
    Dispatcher& dispatcher = Dispatcher::current();
    const std::int64_t before = allocations_so_far();
    dispatcher.poll();
    CHECK(allocations_so_far() - before == 0);
}

TEST_CASE_FIXTURE(Busy, "timers and listeners whose actors die give their memory back") {
    Actor victim;
    int deaths = 0;
    counter.work = [&](Actor) {
        if (victim) {
            victim.destroy();
            ++deaths;
        }
        victim = world.spawn<Counter>({.name = "victim", .parent = top, .tags = {"doomed"}});
        victim.send_after(1e6, Tick{});
        victim.get<Counter>()->listen<&Counter::overhear>(top);
        counter.listen<&Counter::overhear>(victim);
    };
    run(2000);
    const std::int64_t settled = bytes_in_use();
    run(20'000);
    // A leak of one byte for each death would show.
    CHECK(bytes_in_use() - settled < 20'000);
    CHECK(deaths == 21'999);
}

}  // namespace
}  // namespace troupe::test
