#include "particles/sparks.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::test {
namespace {

const std::string alike = R"("variation": 0, )";
const std::string one_straight_up = alike + R"("rate": 0, "burst": 1, "spread_degrees": 0, )";

TEST_CASE("a rate gives off that many each second, evenly, and each lives for its seconds") {
    Sparks sparks{alike + R"("rate": 90, "seconds": 2, "spread_degrees": 0)"};
    CHECK(sparks.drawn().empty());
    sparks.steps(60);
    CHECK(sparks.drawn().size() == 90);
    for (int tenth = 0; tenth < 10; ++tenth) {
        const auto count =
            std::ranges::count_if(sparks.drawn(), [tenth](const ParticleState& each) {
                return static_cast<int>(each.position.y * 10) == tenth;
            });
        CHECK(std::abs(count - 9) <= 1);
    }
    sparks.steps(600);
    CHECK(sparks.drawn().size() == 180);
    CHECK(sparks.world.statistics().actors == 2);
}

TEST_CASE("Emit gives off a burst, and prewarm starts full") {
    Sparks sparks{alike + R"("rate": 0, "burst": 7)"};
    CHECK(sparks.drawn().size() == 7);
    sparks.steps(30);
    sparks.at("/top/p").send(Emit{100});
    sparks.steps(1);
    CHECK(sparks.drawn().size() == 107);
    sparks.steps(31);
    CHECK(sparks.drawn().size() == 100);
    CHECK(Sparks{alike + R"("rate": 50, "prewarm": true)"}.drawn().size() == 50);
}

TEST_CASE("gravity and drag move a particle as the formulas do, also between steps") {
    Sparks thrown{one_straight_up + R"("speed": 4, "gravity": [2, -10, 0])"};
    thrown.steps(30);
    CHECK(near(thrown.drawn().at(0).position, {0.25F, 0.75F, 0}));
    CHECK(near(thrown.drawn().at(0).velocity, {1, -1, 0}));
    CHECK(thrown.drawn().at(0).age == doctest::Approx(0.5));
    CHECK(thrown.drawn(0.5F).at(0).velocity.y == doctest::Approx(-1 + (10.0 / 120)));

    Sparks slowed{one_straight_up +
                  R"("speed": 4, "drag": 2, "gravity": [6, 0, 0], "seconds": 20)"};
    slowed.steps(30);
    CHECK(slowed.drawn().at(0).velocity.y == doctest::Approx(4 / std::exp(1)));
    slowed.steps(570);
    CHECK(near(slowed.drawn().at(0).velocity, {3, 0, 0}));
    CHECK(near(slowed.drawn().at(0).position, {28.5F, 2, 0}));
}

TEST_CASE("particles are born throughout their shape, and leave throughout their cone") {
    const auto extents = [](const std::string& shape) {
        Sparks sparks{R"("rate": 0, "burst": 3000, "shape_size": [2, 4, 6], "shape": ")" + shape +
                      '"'};
        glm::vec4 most{0};
        for (const ParticleState& each : sparks.drawn()) {
            most = glm::max(
                most, {glm::abs(each.position), glm::length(each.position / glm::vec3{1, 2, 3})});
        }
        return glm::round(most * 2.0F) / 2.0F;
    };
    CHECK(extents("point") == glm::vec4{0});
    CHECK(extents("sphere") == glm::vec4{1, 2, 3, 1});
    CHECK(extents("disc") == glm::vec4{1, 0, 3, 1});
    CHECK(extents("box") == glm::vec4{1, 2, 3, 1.5F});

    Sparks cone{R"("rate": 0, "direction": [0, 0, -5], "spread_degrees": 60, "speed": 2)"};
    cone.at("/top").set("rotation", glm::vec3{0, 90, 0});
    cone.at("/top/p").send(Emit{3000});
    cone.steps(1);
    float least_cosine = 1;
    for (const ParticleState& each : cone.drawn()) {
        least_cosine = std::min(least_cosine, -glm::normalize(each.velocity).x);
        REQUIRE(std::abs(glm::length(each.velocity) - 2) <= 0.601F);
    }
    CHECK(least_cosine == doctest::Approx(std::sqrt(0.75)).epsilon(0.001));
}

TEST_CASE("world particles stay behind, and local ones move and turn with their actor") {
    for (const bool local : {false, true}) {
        Sparks sparks{one_straight_up + (local ? R"("space": "local")" : "")};
        sparks.steps(29);
        sparks.at("/top").set("position", glm::vec3{5, 0, 0});
        sparks.at("/top").set("rotation", glm::vec3{0, 0, 90});
        sparks.steps(1);
        const glm::vec3 expected = local ? glm::vec3{4.5F, 0, 0} : glm::vec3{0, 0.5F, 0};
        CHECK(near(sparks.drawn().at(0).position, expected));
        sparks.at("/top").destroy();
        CHECK(near(sparks.drawn().at(0).position, expected));
    }
}

TEST_CASE("a fast emitter leaves a trail with no gaps, also when it bursts") {
    Sparks sparks{R"("rate": 600, "speed": 0)"};
    for (int step = 1; step <= 5; ++step) {
        sparks.at("/top").set("position", glm::vec3{step, 0, 0});
        sparks.at("/top/p").send(Emit{1});
        sparks.steps(1);
    }
    std::vector<ParticleState> trail = sparks.drawn();
    std::ranges::sort(trail, {}, [](const ParticleState& each) { return each.position.x; });
    REQUIRE(trail.size() == 55);
    for (std::size_t index = 1; index < trail.size(); ++index) {
        CHECK(trail[index].position.x - trail[index - 1].position.x < 0.2F);
    }
}

TEST_CASE("a single color is answered with the property that takes a list") {
    CHECK_SAYS(
        faults_in(R"({"actors": [{"behaviours": [{"type": "Particles", "color": "#ffffff"}]}]})",
                  with_particles()),
        R"(did you mean "colors"?)");
}

TEST_CASE("an emitter that is teleported leaves nothing along the way") {
    Sparks sparks{R"("rate": 600, "speed": 0)"};
    sparks.steps(5);
    sparks.at("/top").set("position", glm::vec3{4, 0, 0});
    sparks.steps(2);
    std::set<float> places;
    for (const ParticleState& particle : sparks.drawn()) {
        places.insert(particle.position.x);
    }
    CHECK(places == std::set{0.0F, 4.0F});
}

TEST_CASE("particles are hidden with their actor, and finish their lives after it") {
    Sparks sparks{alike + R"("rate": 60)"};
    sparks.at("/top").set("visible", false);
    sparks.steps(60);
    CHECK(sparks.drawn().empty());
    SUBCASE("a visible one") {
        sparks.at("/top").set("visible", true);
        CHECK(sparks.drawn().size() == 60);
        sparks.steps(1);
        sparks.at("/top").destroy();
        sparks.steps(30);
        CHECK(sparks.drawn().size() == 30);
        sparks.steps(30);
    }
    SUBCASE("a hidden one") {
        sparks.at("/top").destroy();
    }
    CHECK(sparks.drawn().empty());
}

TEST_CASE("a pause freezes particles, and a disabled emitter lets its own finish") {
    Sparks sparks{alike + R"("rate": 60)"};
    sparks.steps(30);
    const std::vector<ParticleState> before = sparks.drawn();
    sparks.world.pause();
    sparks.steps(30);
    CHECK(sparks.drawn(0.3F) == before);
    sparks.world.pause(false);
    sparks.at("/top/p").set("Particles.enabled", false);
    sparks.steps(45);
    CHECK(sparks.drawn().size() == 15);
}

TEST_CASE("emitters that look alike are one kind, and a change of look reaches living particles") {
    Play play{R"({"prefabs": {"p": {"behaviours": [{"type": "Particles", "burst": 5, "size": 2,
                    "scales": [1, 0.25], "colors": ["#ff0000", "#0000ff"]}]}},
                  "actors": [{"name": "a", "prefab": "p"}, {"name": "b", "prefab": "p"}, {"prefab": "p"}]})",
              with_particles()};
    Visuals& visuals = play.world.subsystem<Visuals>();
    play.at("/b").set("Particles.speed", 9);
    REQUIRE(visuals.draw_list().particles.size() == 1);
    const ParticleLook look = visuals.draw_list().particles[0].look;
    CHECK(look.sizes == std::vector{2.0F, 0.5F});
    CHECK(near(look.colors.at(1), {0, 0, 1}));
    play.at("/a").set("Particles.additive", true);
    play.at("/a").set("Particles.colors", Value::List{});
    REQUIRE(visuals.draw_list().particles.size() == 2);
    CHECK(visuals.draw_list().particles[1].look.colors.size() == 1);
    CHECK(living_particles(visuals.draw_list().particles[0], 0).size() == 10);
}

TEST_CASE(
    "emitters of one look keep their particles, whatever their lives and however they come and "
    "go") {
    Play play{
        R"({"prefabs": {"p": {"behaviours": [{"type": "Particles", "variation": 0, "rate": 0, "burst": 90,
                                                    "seconds": 0.099}, {"type": "Lifetime", "seconds": 0.05}]}},
        "actors": [{"behaviours": [{"type": "Particles", "variation": 0, "rate": 60, "seconds": 100}]},
                   {"behaviours": [{"type": "Spawner", "prefab": "p", "seconds": 0.1}]}]})",
        with_particles()};
    play.steps(11);
    for (std::size_t step = 12; step < 600; ++step) {
        play.steps(1);
        REQUIRE(particles_in(play.world).size() == step + 90);
    }
    const DrawList& list = play.world.subsystem<Visuals>().draw_list();
    REQUIRE(list.particles.size() == 1);
    CHECK(list.particles[0].emitters.size() < 30);
}

TEST_CASE("no more than a million are drawn, and the newest are kept") {
    Sparks sparks{R"("rate": 0, "burst": 1000000)"};
    sparks.at("/top/p").send(Emit{10});
    sparks.steps(1);
    CHECK(sparks.drawn().size() == 10);
}

}  // namespace
}  // namespace troupe::test
