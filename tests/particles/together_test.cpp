// Particles with the other features.

#include "authoring/land.hpp"
#include "live/live.hpp"
#include "net/room.hpp"
#include "particles/sparks.hpp"

#include <troupe/scene/save.hpp>

namespace troupe::test {
namespace {

TEST_CASE("a run gives the same particles on any threads and however often it is drawn") {
    std::string actors;
    for (int index = 0; index < 8; ++index) {
        actors += R"({"lane": "l)" + std::to_string(index % 4) + R"(", "behaviours": ["Spin",
            {"type": "Particles", "rate": 70, "direction": [1, 0, 0]}, {"type": "Lifetime", "seconds": 0.)" +
                  std::to_string(index + 2) +
                  R"(}, {"type": "Timer", "seconds": 0.1, "repeat": true}],
            "wires": [{"on": "Timeout", "send": "Emit"}]},)";
    }
    Play play{R"({"actors": [)" + actors + "]}", with_particles()};
    World other{with_particles(), {.threads = 4}};
    load_scene(other, (play.path() / "scene.json").string());
    for (int step = 0; step < 40; ++step) {
        play.steps(1);
        other.step();
        static_cast<void>(particles_in(other, 0.4F));
    }
    CHECK(particles_in(other).size() > 500);
    CHECK(particles_in(other) == particles_in(play.world));
    CHECK(other.hash() == play.world.hash());
}

TEST_CASE("particles take no random numbers from the world") {
    Sparks some{R"("rate": 500, "burst": 50)"};
    Sparks none{R"("rate": 0)"};
    for (Sparks* each : {&some, &none}) {
        each->steps(10);
        static_cast<void>(each->drawn());
    }
    CHECK(some.world.random()() == none.world.random()());
}

TEST_CASE("a steady emitter has the same particles after a save, and the old world's are gone") {
    for (const int steps : {20, 200}) {
        Sparks sparks{R"("rate": 45, "shape": "sphere", "gravity": [0, -1, 0])"};
        sparks.steps(steps);
        const std::vector<ParticleState> before = sparks.drawn();
        const std::string slot = (sparks.path() / "slot").string();
        save_game(sparks.world, slot);
        sparks.at("/top/p").send(Emit{50});
        sparks.steps(1);
        load_game(sparks.world, slot);
        REQUIRE(sparks.drawn().size() == before.size());
        for (std::size_t index = 0; index < before.size(); ++index) {
            CHECK(near(sparks.drawn()[index].position, before[index].position));
        }
    }
}

TEST_CASE("a new scene starts with none of the last one's particles") {
    Sparks sparks{R"("rate": 0, "burst": 3)"};
    sparks.at("/top/p").send(Emit{50});
    sparks.at("@world").send(sparks.world.message("LoadScene"));
    sparks.steps(2);
    CHECK(sparks.drawn().size() == 3);
}

TEST_CASE("a region's emitter is full again when it returns, and does not repeat its burst") {
    Land land{scene_of_emitter(R"("rate": 60, "burst": 500, "variation": 0)"), each_lane(),
              with_particles()};
    land.arrive();
    land.steps(90);
    land.leave();
    land.steps(61);
    CHECK(particles_in(land.world).empty());
    land.arrive();
    CHECK(particles_in(land.world).size() > 55);
    CHECK(particles_in(land.world).size() <= 61);
}

TEST_CASE("an edit reaches the living particles") {
    Live live{with_particles()};
    live.open(scene_of_emitter(R"("rate": 0, "burst": 9, "size": 1)"));
    live.steps(5);
    const std::vector<ParticleState> before = particles_in(live.world);
    live.edit(R"("size": 1)", R"("size": 3)");
    CHECK(particles_in(live.world) == before);
    CHECK(live.world.subsystem<Visuals>().draw_list().particles.at(0).look.sizes[0] == 3);
}

TEST_CASE("a script emits") {
    Play play{R"({"scripts": ["a.lua"], "actors": [{"behaviours": ["Puff"]}]})",
              with_particles(),
              {{"a.lua", R"(local Puff = troupe.behaviour("Puff", { needs = { "Particles" } })
                function Puff:start()
                    self.actor:get("Particles").rate = 0
                    self.actor:send("Emit", { count = 33 })
                end)"}}};
    play.steps(2);
    CHECK(play.log == "");
    CHECK(particles_in(play.world).size() == 33);
}

TEST_CASE("clients see a host's bursts, and a late one does not see old ones") {
    Room room{R"({"actors": [{"name": "p", "behaviours": ["Replicated",
                    {"type": "Particles", "rate": 0, "seconds": 600}]}]})",
              with_particles()};
    Play& early = room.join();
    room.host.at("/p").send(Emit{40});
    room.host.at("/p").set("Particles.size", 2);
    REQUIRE(room.until([&] { return particles_in(early.world).size() == 40; }));
    Play& late = room.join();
    room.host.at("/p").send(Emit{5});
    REQUIRE(room.until([&] {
        return particles_in(early.world).size() > 40 && !particles_in(late.world).empty();
    }));
    CHECK(particles_in(early.world).size() == 45);
    CHECK(particles_in(late.world).size() == 5);
    CHECK(late.at("/p").value("Particles.size") == 2);

    room.host.at("/p").set("Particles.enabled", false);
    REQUIRE(room.until([&] { return late.at("/p").value("Particles.enabled") == false; }));
}

TEST_CASE("clients see the burst of an actor that dies in the same step") {
    Room room{R"({"actors": [{"name": "p", "lane": "x", "behaviours": ["Replicated",
                    {"type": "Particles", "rate": 0, "seconds": 600}]}]})",
              with_particles()};
    Play& client = room.join();
    room.host.at("/p").send(Emit{40});
    room.host.at("/p").send(Destroy{});
    REQUIRE(room.until([&] { return !client.world.find("/p"); }));
    CHECK(particles_in(client.world).size() == 40);
}

}  // namespace
}  // namespace troupe::test
