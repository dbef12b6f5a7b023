#include "core/stage.hpp"

namespace troupe::test {
namespace {

struct Weather : Subsystem {
    float wind = 0;
    std::string* journal = nullptr;
    std::vector<Phase> phases;
    std::vector<float> blends;
    int starts = 0;

    static void describe(SubsystemType<Weather>& type) {
        type.name("weather").property("wind", &Weather::wind).handles<&Weather::gust>();
    }

    void start() override { ++starts; }
    void stop() override {
        if (journal != nullptr) {
            *journal += " weather.stop";
        }
    }
    void phase(Phase phase, float /*dt*/) override { phases.push_back(phase); }
    void frame(const Frame& frame) override { blends.push_back(frame.blend); }
    void gust(const Ping& ping) { wind += static_cast<float>(ping.number); }
};

struct Kite : Behaviour {
    int weather_starts = 0;

    static void describe(BehaviourType<Kite>& type) { type.name("Kite").needs<Weather>(); }

    void start() override { weather_starts = world().subsystem<Weather>().starts; }
};

struct Latecomer : Behaviour {
    std::function<void(float)> on_update;

    static void describe(BehaviourType<Latecomer>& type) {
        type.name("Latecomer").phase(Phase::late);
    }

    void update(float dt) override { on_update(dt); }
};

struct Outdoors : Stage {
    Outdoors() : Stage{{.steps_per_second = 50}, stage_registry().add<Kite, Latecomer>()} {}
};

TEST_CASE_FIXTURE(Outdoors, "a message arrives within the phase that sent it") {
    const Actor a = cast("a");
    float length = 0;
    a.add<Latecomer>().on_update = [&](float dt) {
        length = dt;
        journal += " late";
        a.send(Ping{2});
    };
    player(a).on_update = [&] { a.send(Ping{1}); };
    CHECK(play() == "a:1 late a:2");
    CHECK(length == 0.02F);
}

TEST_CASE_FIXTURE(Outdoors, "behaviours of one type update oldest first, in reused places too") {
    const auto join = [&](const std::string& name) {
        const Actor actor = cast(name);
        player(actor).on_update = [this, name] { journal += name; };
        return actor;
    };
    const Actor first = join("a");
    join("b");
    join("c");
    first.destroy();
    play();
    join("d");
    CHECK(play() == "bcd");
}

TEST_CASE_FIXTURE(Outdoors, "advance runs the steps that are due and keeps the remainder") {
    CHECK(world.advance(0.01) == 0);
    CHECK(world.blend() == doctest::Approx(0.5));
    CHECK(world.advance(0.055) == 3);
    CHECK(world.blend() == doctest::Approx(0.25));
    CHECK(world.steps() == 3);
    CHECK(world.time() == doctest::Approx(0.06));
}

TEST_CASE_FIXTURE(Stage, "advance stops after the step that quits, however many more are due") {
    player(cast("quitter")).on_update = [&] { world.quit(); };
    CHECK(world.advance(1) == 1);
    CHECK(world.advance(1) == 0);
    CHECK(world.steps() == 1);
}

TEST_CASE_FIXTURE(Stage, "advancing by exactly one step's length always runs one step") {
    int uneven = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        uneven += world.advance(1.0 / 60) == 1 ? 0 : 1;
    }
    CHECK(uneven == 0);
}

TEST_CASE_FIXTURE(Outdoors, "a subsystem starts once, before the first behaviour that needs it") {
    play();
    CHECK(world.spawn<Kite>().get<Kite>()->weather_starts == 1);
    CHECK(world.spawn<Kite>().get<Kite>()->weather_starts == 1);
    CHECK(world.subsystem<Weather>().phases.empty());
}

TEST_CASE_FIXTURE(Outdoors, "a subsystem has a turn in each phase and at each frame") {
    const Weather& weather = world.subsystem<Weather>();
    play();
    world.frame({.blend = 0.25F});
    CHECK(weather.phases == std::vector{Phase::input, Phase::update, Phase::physics, Phase::late});
    CHECK(weather.blends == std::vector{0.25F});
}

TEST_CASE_FIXTURE(Outdoors, "a subsystem is addressed by name, and is outside the tree") {
    const Actor address = world.find("@weather");
    address.send(Set{.property = "weather.wind", .value = 2});
    address.send(Ping{3});
    play();
    CHECK(log == "");
    CHECK(world.subsystem<Weather>().wind == 5);
    CHECK(address.value("wind") == Value{5});
    CHECK(address.path() == "@weather");
    CHECK(world.roots().empty());
    CHECK(world.find("@climate") == Actor{});
}

TEST_CASE_FIXTURE(Stage, "asking for a type that is not registered is an error") {
    CHECK_THROWS_AS(world.subsystem<Weather>(), Error);
    CHECK_THROWS_WITH_AS(world.spawn<Kite>(), doctest::Contains("Kite"), Error);
}

TEST_CASE("subsystems stop after the actors") {
    std::string stopped;
    {
        Outdoors stage;
        player(stage.cast("a")).journal = &stopped;
        stage.world.subsystem<Weather>().journal = &stopped;
    }
    CHECK(stopped == "a.stop weather.stop");
}

TEST_CASE("worlds with one seed and one history have one hash") {
    const auto hash_after = [](std::uint64_t seed, int bonus) {
        Stage stage{{.seed = seed}};
        Player& gambler = player(stage.cast("a"));
        gambler.on_update = [&] {
            gambler.score += static_cast<int>(stage.world.random().integer(0, 100));
        };
        stage.play(10);
        gambler.score += bonus;
        return stage.world.hash();
    };
    CHECK(hash_after(7, 0) == hash_after(7, 0));
    CHECK(hash_after(7, 0) != hash_after(8, 0));
    CHECK(hash_after(7, 0) != hash_after(7, 1));
}

}  // namespace
}  // namespace troupe::test
