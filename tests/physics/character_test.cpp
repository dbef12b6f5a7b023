#include "lab.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/scene/save.hpp>

namespace troupe::test {
namespace {

std::string block(const std::string& position, const std::string& size,
                  const std::string& more = "") {
    return R"({"position": [)" + position + R"(], "behaviours": [{"type": "Shape", "size": [)" +
           size + "]}]" + more + "},";
}

/// It rises along X from x = 1.
std::string ramp(const std::string& kind, const std::string& degrees) {
    return R"({"position": [1, 0, 0], "rotation": [0, 0, )" + degrees +
           R"(], "scale": [30, 0.01, 8],
               "behaviours": ["Visual", {"type": "Shape", "kind": ")" +
           kind + R"("}]},)";
}

/// Its face is at x = 2.
const std::string wall = block("2.005, 2, 0", "0.01, 4, 40");

/// A character at the origin, on the floor.
struct Walk : Lab {
    explicit Walk(const std::string& actors)
        : Lab{floor_actor + actors +
              R"({"name": "hero", "lane": "hero", "behaviours": ["Character"]})"} {
        steps(1);
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    ~Walk() { CHECK(log == ""); }

    /// Says in how many of the steps it was off the ground.
    int go(glm::vec3 velocity, int count) {
        int airborne = 0;
        for (int step = 0; step < count; ++step) {
            at("/hero").set("position", feet() + velocity / 60.0F);
            world.step();
            airborne += hero().grounded() ? 0 : 1;
        }
        return airborne;
    }
    [[nodiscard]] glm::vec3 feet() { return position("/hero"); }
    [[nodiscard]] Character& hero() const { return *at("/hero").get<Character>(); }
};

}  // namespace

TEST_CASE("a character stands still, and walks at its full pace") {
    Walk walk{""};
    CHECK(walk.go({}, 60) == 0);
    CHECK(walk.feet() == glm::vec3{0});
    CHECK(walk.go({3, 0, 1}, 120) == 0);
    CHECK(within(0.002F, walk.feet(), {6, 0, 2}));
}

TEST_CASE("WalkControls moves a character, which a wall stops") {
    Play walk{
        R"({"subsystems": {"input": {"actions": {"right": ["d"]}}}, "actors": [)" + floor_actor +
            wall +
            R"({"name": "hero", "behaviours": ["Character", {"type": "WalkControls", "speed": 3}]}]})",
        with_physics()};
    walk.world.find("@input").send(InputButton{.button = Button::d, .pressed = true});
    walk.steps(90);
    CHECK(within(0.01F, walk.position("/hero"), {1.69F, 0, 0}));
}

TEST_CASE("a character stays paused under IgnorePause, since no wall would stop it") {
    Play walk{R"({"subsystems": {"input": {"actions": {"right": ["d"]}}, "world": {"paused": true}},
                  "actors": [{"name": "hero", "behaviours": ["Character", "WalkControls", "IgnorePause"]},
                             {"name": "eye", "behaviours": ["WalkControls", "IgnorePause"]}]})",
              with_physics()};
    walk.world.find("@input").send(InputButton{.button = Button::d, .pressed = true});
    walk.steps(30);
    CHECK(walk.position("/hero") == glm::vec3{0});
    CHECK(walk.position("/eye").x > 1);
}

TEST_CASE("a character slides along a wall, stops in a corner, and passes at no speed") {
    for (const float speed : {2.0F, 50.0F, 1e5F}) {
        INFO(speed);
        Walk walk{wall + block("0, 2, 5.5", "40, 4, 1")};
        CHECK(walk.go({speed, 0, speed}, 100) == 0);
        CHECK(within(0.01F, walk.feet(), {1.69F, 0, speed == 2 ? 3.333F : 4.69F}));
    }
}

TEST_CASE("a character walks up and down stairs at any pace, and not up a higher ledge") {
    for (const float speed : {0.05F, 0.3F, 2.0F, 12.0F}) {
        INFO(speed);
        Walk walk{block("6, 0.14, 0", "10, 0.28, 4") + block("6.3, 0.42, 0", "10, 0.28, 4") +
                  block("6.6, 0.7, 0", "10, 0.28, 4") + block("8, 1, 0", "10, 0.34, 4")};
        const int steps = static_cast<int>(240 / speed);
        CHECK(walk.go({speed, 0, 0}, steps) == 0);
        CHECK(within(0.02F, walk.feet(), {2.69F, 0.84F, 0}));
        CHECK(walk.go({-speed, 0, 0}, steps) == 0);
        CHECK(std::abs(walk.feet().y) < 0.006F);
    }
}

TEST_CASE("a character climbs a gentle slope and rests on it, and slips off a steep one") {
    for (const std::string kind : {"box", "mesh"}) {
        INFO(kind);
        Walk gentle{ramp(kind, "40")};
        CHECK(gentle.go({2, 0, 0}, 150) == 0);
        const glm::vec3 top = gentle.feet();
        CHECK(within(0.03F, top, {5, 3.46F, 0}));
        gentle.go({}, 60);
        CHECK(within(0.001F, gentle.feet(), top));
        CHECK(gentle.go({-5, 0, 0}, 60) == 0);

        Walk steep{ramp(kind, "50")};
        steep.go({2, 0, 0.3F}, 150);
        CHECK(steep.feet().y < 0.02F);
        steep.hero().teleport({4, 5, 0});
        steep.go({}, 180);
        CHECK(steep.feet().y < 0.02F);
        CHECK(steep.hero().grounded());
    }
}

TEST_CASE("a character jumps as high as the textbook says, from the ground alone") {
    float top = 4 * 4 / (2 * 9.81F);
    std::string roof;
    SUBCASE("in the open") {}
    SUBCASE("under a ceiling") {
        roof = block("0, 2.7, 0", "9, 1, 9");
        top = 0.385F;
    }
    Walk walk{roof};
    float highest = 0;
    for (int step = 0; step < 60; ++step) {
        if (step < 10) {
            walk.at("/hero").send(Jump{});
        }
        CHECK((walk.go({}, 1) == 1 || step > 20));
        highest = std::max(highest, walk.feet().y);
    }
    CHECK(std::abs(highest - top) < 0.01F);
    CHECK(walk.hero().grounded());
}

TEST_CASE("a Set message and teleport take a character through a wall, and out of the floor") {
    Walk walk{wall};
    walk.at("/hero").send(Set{"position", glm::vec3{5, -0.2F, 0}});
    walk.steps(1);
    CHECK(within(0.006F, walk.feet(), {5, 0, 0}));
    walk.hero().teleport({-5, 3, 0});
    CHECK(walk.world.subsystem<Physics>().cast({{-5, 9, 0}, {0, -1, 0}})->actor ==
          walk.at("/hero"));
    CHECK(walk.go({}, 60) == 46);
    CHECK(within(0.006F, walk.feet(), {-5, 0, 0}));
}

TEST_CASE("a character rides a platform, through a save too, and falls when it is destroyed") {
    Walk walk{R"({"name": "lift", "position": [0, 1, 5],
        "behaviours": [{"type": "Shape", "size": [3, 0.2, 3]}, {"type": "Body", "kinematic": true}]},)"};
    walk.hero().teleport({0, 1.1F, 5});
    SUBCASE("beside it in the tree") {}
    SUBCASE("as its child") {
        walk.at("/hero").destroy();
        const Actor rider =
            walk.world.spawn<Character>({.name = "rider", .parent = walk.at("/lift")});
        rider.set("position", glm::vec3{0, 0.1F, 0});
    }
    const std::string path = walk.world.find("/hero") ? "/hero" : "/lift/rider";
    walk.steps(1);
    for (int step = 0; step < 120; ++step) {
        const glm::vec3 stride{0.05F, step < 80 ? 0.05F : -0.05F, 0};
        walk.at("/lift").set("position", walk.position("/lift") + stride);
        walk.steps(1);
        if (step == 60) {
            save_game(walk.world, walk.path() / "save.json");
            load_game(walk.world, walk.path() / "save.json");
        }
    }
    CHECK(within(0.01F, walk.position(path), {6, 3.1F, 5}));
    walk.at(path).set_parent({}, true);
    const Actor rider = walk.world.find("/hero") ? walk.at("/hero") : walk.at("/rider");
    walk.at("/lift").destroy();
    walk.steps(60);
    CHECK(within(0.01F, rider.get<Hierarchy>()->position(), {6, 0, 5}));
}

TEST_CASE("a moving wall shoves a character, but not through a still one") {
    Walk walk{wall + R"({"name": "ram", "position": [-1, 1, 0],
        "behaviours": [{"type": "Shape", "size": [1, 4, 9]}, {"type": "Body", "kinematic": true}]},)"};
    for (int step = 1; step <= 60; ++step) {
        walk.at("/ram").set("position", glm::vec3{-1 + (0.04F * static_cast<float>(step)), 1, 0});
        walk.steps(1);
    }
    CHECK(within(0.01F, walk.feet(), {1.69F, 0, 0}));
}

TEST_CASE("a character pushes a light body as far as a wall, and is stopped by a heavy one") {
    Walk walk{block("6.5, 2, 0", "1, 4, 40") +
              R"({"name": "crate", "position": [2, 0.5, 0], "behaviours": ["Body"]},)"};
    float end = 5.5F;
    SUBCASE("light") {}
    SUBCASE("heavy") {
        walk.at("/crate").set("Body.mass", 31);
        end = 2;
    }
    walk.go({}, 150);
    walk.go({2, 0, 0}, 240);
    // A crate that is pushed wanders a little to one side.
    const glm::vec3 side_view{1, 1, 0};
    CHECK(within(0.01F, walk.position("/crate") * side_view, {end, 0.5F, 0}));
    CHECK(within(0.02F, walk.feet() * side_view, {end - 0.81F, 0, 0}));
}

TEST_CASE("a trigger sees a character come and go, and a thrown body bounces off it") {
    Walk walk{
        R"({"name": "zone", "position": [2, 1, 0], "behaviours": [{"type": "Shape", "trigger": true}]},
        {"name": "ball", "position": [0, 1.5, 2], "behaviours": [{"type": "Shape", "kind": "sphere", "size": 0.3},
            {"type": "Body", "bounce": 1, "velocity": [0, 0, -6]}]},)"};
    const Probe<Contact> came{walk.at("/zone")};
    const Probe<ContactEnded> went{walk.at("/zone")};
    walk.steps(25);
    CHECK(walk.body("/ball").velocity().z > 5);
    CHECK(walk.feet() == glm::vec3{0});
    walk.go({2, 0, 0}, 60);
    walk.steps(200);
    REQUIRE(came.size() == 1);
    CHECK(came[0].other == walk.at("/hero"));
    CHECK(went.size() == 0);
    SUBCASE("by walking") {
        walk.go({2, 0, 0}, 60);
    }
    SUBCASE("by dying") {
        walk.at("/hero").destroy();
    }
    walk.steps(1);
    CHECK(went.size() == 1);
}

TEST_CASE("a character's mask, and disabling it, let it through a wall") {
    Walk walk{R"({"position": [2, 1, 0], "behaviours": [{"type": "Shape", "layer": "glass"}]},)"};
    SUBCASE("mask") {
        walk.at("/hero").set("Character.mask", Value::List{Value{"default"}});
    }
    SUBCASE("disabled") {
        walk.hero().enabled = false;
    }
    walk.go({4, 0, 0}, 60);
    walk.hero().enabled = true;
    walk.steps(1);
    CHECK(within(0.002F, walk.feet(), {4, 0, 0}));
}

TEST_CASE("a character refuses bad settings, and comes back from beyond the world's edge") {
    Walk walk{""};
    CHECK_THROWS_AS(walk.hero().set_settings({.radius = 0}), Error);
    CHECK_THROWS_AS(walk.hero().set_settings({.height = NAN}), Error);
    CHECK(walk.hero().settings() == CharacterSettings{});
    walk.go({1e35F, 0, 0}, 3);
    walk.hero().teleport({1, 1, 1});
    walk.steps(60);
    CHECK(within(0.006F, walk.feet(), {1, 0, 1}));
}

}  // namespace troupe::test
