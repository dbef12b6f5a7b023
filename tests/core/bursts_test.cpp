#include "core/stage.hpp"

#include <stdexcept>

using namespace troupe;
using namespace troupe::test;

namespace {

struct Brittle {
    std::string text = "long enough to be kept on the heap";

    Brittle() = default;
    Brittle(const Brittle&) = default;
    // NOLINTNEXTLINE(bugprone-exception-escape,performance-noexcept-move-constructor)
    Brittle(Brittle&& /*other*/) { throw std::runtime_error{"it broke"}; }
    Brittle& operator=(const Brittle&) = default;
    ~Brittle() = default;

    static void describe(MessageType<Brittle>& type) {
        type.name("Brittle").field("text", &Brittle::text);
    }
};

struct Crier : Behaviour {
    int heard = 0;

    static void describe(BehaviourType<Crier>& type) {
        type.name("Crier").handles<&Crier::hear>().handles<&Crier::catch_brittle>();
    }
    void update(float /*dt*/) override { world().broadcast(Ping{}); }
    void hear(const Ping& /*message*/) { ++heard; }
    void catch_brittle(const Brittle& /*message*/) { heard += 1000; }
};

}  // namespace

TEST_CASE("1,100 actors that each broadcast once are a burst, and not a loop") {
    Stage stage{{}, stage_registry().add<Crier>()};
    Actor last;
    for (int count = 0; count < 1100; ++count) {
        last = stage.world.spawn<Crier>();
    }
    stage.world.step();
    CHECK(last.get<Crier>()->heard == 1100);
    CHECK(stage.log == "");
}

TEST_CASE("a finite burst of spawns past the budget is not cut") {
    Stage stage{{.limits = {.deliveries = 100, .deliveries_per_actor = 0}}};
    const Actor hen = stage.cast("hen");
    player(hen).on_ping = [&](const Ping& ping) {
        stage.world.spawn();
        for (int count = 0; ping.number == 1 && count < 1000; ++count) {
            hen.send(Ping{});
        }
    };
    hen.send(Ping{1});
    stage.world.step();
    CHECK(stage.world.statistics().actors == 1002);
    CHECK(stage.log == "");
}

TEST_CASE("cutting a loop drops no other message and no timer") {
    Stage stage{{.limits = {.deliveries = 100, .deliveries_per_actor = 0}}};
    const Actor looping = stage.cast("looping");
    const Actor bystander = stage.cast("bystander");
    int notes = 0;
    player(bystander).on_note = [&](const Note&) { ++notes; };
    player(looping).on_ping = [&](const Ping&) {
        looping.send(Ping{});
        looping.send(Ping{});
    };
    looping.send_after(0, Ping{});
    bystander.send_after(0, Note{});
    looping.send(Ping{});
    stage.world.step();
    CHECK(stage.logged("endless"));
    CHECK(notes == 1);
}

TEST_CASE("a message whose move throws is not sent, and the next one is") {
    Stage stage{{}, stage_registry().add<Crier>()};
    const Actor actor = stage.world.spawn<Crier>();
    const Brittle brittle;
    CHECK_THROWS_AS(actor.send(brittle), std::runtime_error);
    stage.world.step();
    CHECK(actor.get<Crier>()->heard == 1);
}

TEST_CASE("running out of memory in a callback ends the run with one error") {
    Stage stage;
    for (const char* name : {"a", "b"}) {
        player(stage.cast(name)).on_update = [] { throw std::bad_alloc{}; };
    }
    stage.world.step();
    CHECK(stage.world.quitting());
    CHECK(stage.world.statistics().errors == 1);
    CHECK(stage.logged("out of memory"));
}
