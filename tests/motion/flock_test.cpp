#include "support/play.hpp"

#include <troupe/behaviours/flock.hpp>

#include <glm/geometric.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

/// Two birds side by side in different lanes, with every rule off. "b" is at +X of "a".
struct Birds : Play {
    Birds()
        : Play{R"({"prefabs": {"bird": {"behaviours": [{"type": "Flock", "velocity": [0, 0, -6],
            "separation": 0, "alignment": 0, "cohesion": 0, "homing": 0, "radius": 10}]}},
          "actors": [{"name": "a", "prefab": "bird", "lane": "one",
                      "children": [{"name": "beak", "position": [0, 0, -1]}]},
                     {"name": "b", "prefab": "bird", "lane": "two", "position": [2, 0, 0]}]})"} {}

    Flock& a = *at("/a").get<Flock>();
    Flock& b = *at("/b").get<Flock>();
};

}  // namespace

TEST_CASE("a bird with no rules flies straight at its speed, beak first") {
    Birds birds;
    birds.a.velocity = {6, 0, 0};
    birds.steps(60);
    CHECK(near(birds.position("/a"), {6, 0, 0}));
    CHECK(near(birds.position("/a/beak"), {7, 0, 0}));
}

TEST_CASE("separation turns a bird from a neighbour in another lane, and cohesion toward it") {
    Birds birds;
    birds.a.separation = 8;
    birds.b.cohesion = 8;
    birds.steps(30);
    CHECK(birds.position("/a").x < -0.1F);
    CHECK(birds.position("/b").x < 1.9F);
    CHECK(glm::length(birds.a.velocity) == doctest::Approx(6));
}

TEST_CASE("alignment brings a bird round to its neighbour's published velocity") {
    Birds birds;
    birds.a.alignment = 30;
    birds.b.velocity = {0, 6, 0};
    birds.steps(60);
    CHECK(birds.a.velocity.y > 5.9F);
    CHECK(birds.log.empty());
}

TEST_CASE("a bird heeds nobody without its tag, out of sight, or past its count of neighbours") {
    Birds birds;
    birds.a.separation = 8;
    SUBCASE("tag") {
        birds.a.tag = "starling";
    }
    SUBCASE("radius") {
        birds.a.radius = 1.5F;
    }
    SUBCASE("neighbours") {
        birds.a.neighbours = 0;
    }
    birds.steps(30);
    CHECK(near(birds.position("/a"), {0, 0, -3}));
}

TEST_CASE("a bird steers once in every so many steps") {
    Birds birds;
    birds.a.separation = 8;
    birds.a.steer_every = 10;
    int turns = 0;
    for (int step = 0; step < 30; ++step) {
        const glm::vec3 before = birds.a.velocity;
        birds.steps(1);
        turns += birds.a.velocity != before ? 1 : 0;
    }
    CHECK(turns == 3);
}

TEST_CASE("birds that start at rest on one spot set off, and stay near their home") {
    Play play{R"({"prefabs": {"bird": {"behaviours": [
          {"type": "Flock", "home": [30, 0, 0], "range": 5, "homing": 20}]}},
        "actors": [{"name": "perch", "rotation": [0, 90, 0], "scale": 2, "children": [
          {"name": "a", "prefab": "bird"}, {"name": "b", "prefab": "bird"}]}]})"};
    play.steps(600);
    for (int second = 0; second < 20; ++second) {
        const glm::vec3 before = play.position("/perch/a");
        play.steps(1);
        CHECK(glm::distance(play.position("/perch/a"), before) ==
              doctest::Approx(0.1).epsilon(0.001));
        play.steps(59);
        CHECK(glm::distance(play.position("/perch/a"), {30, 0, 0}) < 15);
        CHECK(glm::distance(play.position("/perch/b"), {30, 0, 0}) < 15);
    }
    CHECK(play.log.empty());
}
