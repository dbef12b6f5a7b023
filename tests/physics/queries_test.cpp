#include "lab.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/projectile.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

constexpr glm::vec3 down{0, -1, 0};
constexpr glm::vec3 ahead{0, 0, -1};

/// Adds up what it finds below it, so that the hash holds every answer.
class Sounder : public Behaviour {
public:
    static void describe(BehaviourType<Sounder>& type) {
        type.name("Sounder")
            .needs<Physics>()
            .needs<Hierarchy>()
            .state("sum", &Sounder::sum)
            .state("hidden", &Sounder::hidden);
    }

    void update(float /*dt*/) override {
        const Physics& physics = world().subsystem<Physics>();
        const glm::vec3 here = actor().get<Hierarchy>()->world_position();
        const auto hit = world().subsystem<Rays>().cast({here, down});
        sum +=
            hit->distance + physics.sweep({.position = here}, down, 50)->distance +
            static_cast<float>(physics.overlap({.position = here, .size = glm::vec3{38}}).size());
        hidden += hit->visible ? 0 : 1;
    }

    float sum = 0;
    int hidden = 0;
};

std::string sounder_over_body(int index) {
    const std::string x = std::to_string(index * 2);
    const auto start = [&](const std::string& name, int lanes) {
        return R"({"name": ")" + name + x + R"(", "lane": "l)" + std::to_string(index % lanes) +
               R"(", "position": [)" + x;
    };
    return start("s", 4) + R"(, 20, 0], "behaviours": ["Sounder"]},)" + start("b", 3) +
           R"(, 3, 0], "behaviours": [{"type": "Shape", "kind": "cylinder"}, "Body"]},)";
}

/// It fires one shot along -Z from the origin.
struct Range : Lab {
    explicit Range(const std::string& actors)
        : Lab{actors + R"({"name": "player", "behaviours": ["Health"], "children": [
            {"name": "shield", "position": [0, 0, -1], "behaviours": ["Shape"]}, {"name": "gun"}]},
            {"name": "shot", "behaviours": [{"type": "Projectile", "speed": 200}]})"} {
        shot.get<Projectile>()->shooter = at("/player/gun");
    }

    [[nodiscard]] float health(std::string_view path) const {
        return at(path).value("Health.current").as<float>();
    }

    Actor shot = at("/shot");
};

}  // namespace

TEST_CASE("a ray enters each kind of shape at its surface, from near and from far") {
    for (const std::string kind : {"box", "sphere", "capsule", "cylinder", "hull", "mesh"}) {
        INFO(kind);
        Lab lab{R"({"name": "it", "position": [0, 0, -5], "scale": 2,
                    "behaviours": ["Visual", {"type": "Shape", "kind": ")" +
                kind + R"("}]})"};
        const Physics& physics = lab.world.subsystem<Physics>();
        const bool round = kind == "sphere" || kind == "capsule" || kind == "cylinder";
        for (const float start : {0.0F, 500.0F}) {
            const auto hit = physics.cast({{0.6F, 0, start}, {0, 0, -3}});
            REQUIRE(hit);
            CHECK(hit->actor == lab.at("/it"));
            CHECK(within(0.003F, hit->point, {0.6F, 0, round ? -4.2F : -4}));
            CHECK(within(0.03F, hit->normal, round ? glm::vec3{0.6F, 0, 0.8F} : -ahead));
            CHECK(hit->distance == doctest::Approx(start - hit->point.z));
        }
        CHECK(!physics.cast({{0, 0, 0}, ahead, 3.9F}));
        CHECK(!physics.cast({{1.02F, 0, 0}, ahead}));
        CHECK(physics.cast({{0, 0, -5}, ahead}).has_value() == (kind == "mesh"));

        const auto swept = physics.sweep({.kind = ShapeKind::box}, ahead, 10);
        REQUIRE(swept);
        CHECK(std::abs(swept->distance - 3.5F) < 0.003F);
        CHECK(within(0.03F, swept->normal, -ahead));
        CHECK(!physics.sweep({}, ahead, 3.45F));
        CHECK(physics.overlap({.position = {0, 0, -3.45F}}).empty());
        CHECK(physics.overlap({.position = {0, 0, -3.55F}}) == std::vector{lab.at("/it")});
    }
}

TEST_CASE("a sweep that starts in a shape hits it at once, unless it is on its way out") {
    Lab lab{floor_actor};
    const Physics& physics = lab.world.subsystem<Physics>();
    CHECK(physics.sweep({.position = {0, 0.4F, 0}}, down, 1)->distance == 0);
    CHECK(!physics.sweep({.position = {0, 0.4F, 0}}, -down, 1));
    CHECK(!physics.sweep({.position = {0, 0.51F, 0}}, ahead, 40));
    const QueryShape lying{
        ShapeKind::capsule, {0, 5, 0}, glm::angleAxis(glm::radians(90.0F), ahead), {1, 4, 1}};
    CHECK(physics.sweep(lying, down, INFINITY)->distance == doctest::Approx(4.5).epsilon(1e-3));
}

TEST_CASE("a filter picks layers, ignores a subtree and leaves out triggers; ties go by id") {
    Lab lab{
        R"({"name": "zone", "position": [0, 0, -2], "behaviours": [{"type": "Shape", "trigger": true}]},
        {"name": "own", "children": [{"name": "a", "position": [0, 0, -4], "behaviours": ["Shape"]}]},
        {"name": "b", "position": [0, 0, -4], "visible": false, "behaviours": ["Shape"]},
        {"name": "c", "position": [0, 0, -8], "behaviours": [{"type": "Shape", "layer": "far", "mask": []}]})"};
    const Physics& physics = lab.world.subsystem<Physics>();
    const auto first = [&](const QueryFilter& filter) {
        const Actor by_ray = physics.cast({}, filter)->actor;
        CHECK(physics.sweep({}, ahead, 20, filter)->actor == by_ray);
        return by_ray.name();
    };
    CHECK(first({}) == (lab.at("/own/a") < lab.at("/b") ? "a" : "b"));
    CHECK(first({.triggers = true}) == "zone");
    CHECK(first({.ignore = lab.at("/own")}) == "b");
    CHECK(first({.ignore = lab.at("/b")}) == "a");
    CHECK(first({.layers = std::vector<std::string>{"far"}}) == "c");
    CHECK(!physics.cast({}, {.ignore = lab.at("/own")})->visible);
    const std::vector<Actor> all = physics.overlap({.size = glm::vec3{30}}, {.triggers = true});
    CHECK(all.size() == 4);
    CHECK(std::ranges::is_sorted(all));
}

TEST_CASE("between steps a query sees each change on the line after it") {
    Lab lab{R"({"name": "a", "position": [0, 0, -3], "behaviours": ["Shape"]},
        {"name": "b", "position": [0, 0, -9], "behaviours": ["Body"], "children": [
          {"name": "part", "position": [0, 0, 3], "behaviours": ["Shape"]}]})"};
    const auto distance = [&] {
        return lab.world.subsystem<Physics>().cast({}).value_or(RayHit{}).distance;
    };
    CHECK(distance() == doctest::Approx(2.5));
    lab.at("/a").set("position", glm::vec3{0, 0, -2});
    CHECK(distance() == doctest::Approx(1.5));
    lab.at("/a").get<Shape>()->enabled = false;
    CHECK(distance() == doctest::Approx(5.5));
    CHECK(lab.world.subsystem<Physics>().cast({})->actor == lab.at("/b"));
    lab.at("/b/part").get<Shape>()->enabled = false;
    CHECK(distance() == doctest::Approx(8.5));
    lab.at("/a").get<Shape>()->enabled = true;
    CHECK(distance() == doctest::Approx(1.5));
    lab.at("/a").destroy();
    lab.at("/b").destroy();
    CHECK(distance() == 0);
}

TEST_CASE("a body that was struck in this step is found where it now is") {
    Lab lab{
        R"({"name": "cue", "position": [-0.99, 0, 0], "behaviours": [{"type": "Shape", "kind": "sphere"},
            {"type": "Body", "mass": 100, "bounce": 1, "velocity": [60, 0, 0]}]},
        {"name": "ball", "behaviours": [{"type": "Shape", "kind": "sphere"}, "Body"]})"};
    lab.switch_gravity_off();
    lab.steps(1);
    REQUIRE(lab.position("/ball").x > 1.5F);
    const auto hit = lab.world.subsystem<Physics>().cast({lab.position("/ball") - down, down});
    CHECK(hit.value_or(RayHit{}).actor == lab.at("/ball"));
}

TEST_CASE("a query with bad values is an error") {
    Lab lab{floor_actor};
    const Physics& physics = lab.world.subsystem<Physics>();
    CHECK_THROWS_AS(static_cast<void>(physics.cast({{NAN, 0, 0}})), Error);
    CHECK_THROWS_AS(static_cast<void>(physics.sweep({}, {0, 0, 0}, 1)), Error);
    CHECK_THROWS_AS(static_cast<void>(physics.sweep({}, down, -1)), Error);
    CHECK_THROWS_AS(static_cast<void>(physics.overlap({.kind = ShapeKind::mesh})), Error);
    CHECK_THROWS_AS(static_cast<void>(physics.overlap({.rotation = {0, 0, 0, 0}})), Error);
    CHECK_THROWS_AS(static_cast<void>(physics.overlap({.size = {1, NAN, 1}})), Error);
    CHECK(!physics.cast({{3e38F, 0, 0}, down}));
}

TEST_CASE("lanes query side by side, with the same answers on any number of threads") {
    std::string actors = floor_actor;
    for (int index = 0; index < 24; ++index) {
        actors += sounder_over_body(index);
    }
    Registry registry = with_physics();
    registry.add<Sounder>();
    ScratchFolder folder;
    const std::string scene = folder.write("scene.json", R"({"actors": [)" + actors + "]}");
    const auto run = [&](unsigned threads) {
        World world{registry, {.threads = threads, .on_error = OnError::rethrow}};
        load_scene(world, scene);
        for (int step = 0; step < 60; ++step) {
            world.find("/b6").set("visible", step < 50);
            world.find("/b0").set("visible", step < 40);
            world.step();
        }
        CHECK(world.find("/s6").get<Sounder>()->hidden == 10);
        CHECK(world.find("/s0").get<Sounder>()->hidden == 20);
        return world.hash();
    };
    CHECK(run(1) == run(4));
}

TEST_CASE(
    "a projectile passes its shooter's shapes, and damages the owner of the shape it strikes") {
    Range range{
        R"({"name": "ogre", "lane": "far", "position": [3, 0, -20], "behaviours": ["Health"],
          "children": [{"position": [-3, 0, 0], "visible": false, "behaviours": ["Shape"]}]},
        {"position": [0, 0, -5], "behaviours": ["RayTarget", {"type": "Shape", "trigger": true}]},)"};
    const Probe<Hit> hits{range.shot};
    range.steps(10);
    CHECK(range.health("/ogre") == 90);
    CHECK(range.health("/player") == 100);
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].other == range.at("/ogre"));
}

TEST_CASE("a thin wall stops a projectile, and shelters what is just behind it") {
    Range range{
        R"({"name": "wall", "position": [0, 0, -10], "behaviours": [{"type": "Shape", "size": [5, 5, 0.01]}]},
        {"name": "hider", "position": [0, 0, -10.2], "behaviours": ["Health"]},)"};
    bool stands = true;
    SUBCASE("with the wall") {}
    SUBCASE("without it") {
        range.at("/wall").destroy();
        stands = false;
    }
    range.steps(10);
    CHECK(!range.shot);
    CHECK(range.health("/hider") == (stands ? 100 : 90));
}

}  // namespace troupe::test
