// Seeded worlds of bodies, joints, characters and a car, which are meddled with as they run.

#include "shapes.hpp"

#include "scene/create/scene_state.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/core/random.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

constexpr int things = 14;

glm::vec3 somewhere(Random& random, float low, float high) {
    return {random.uniform(-1.5F, 1.5F), random.uniform(low, high), random.uniform(-1.5F, 1.5F)};
}

std::string yard(Random& random) {
    std::string actors =
        Specimen{random.integer(0, 1) == 0 ? Form::grid : Form::triangle, 60}.actor("floor", {},
                                                                                    {1, 0, 0, 0}) +
        R"({"name": "paddle", "position": [3, 0.3, 0], "behaviours": [
              {"type": "Shape", "size": [2, 0.4, 0.2]}, {"type": "Body", "kinematic": true}, "Spin"]},
           {"name": "zone", "behaviours": [{"type": "Shape", "trigger": true}, "Counter"],
            "wires": [{"on": "Contact", "send": "Count"}, {"on": "ContactEnded", "send": "Count"}]},
           {"name": "hero", "position": [-2, 0, 2], "behaviours": ["Character"]},
           {"name": "car", "position": [-6, 0.8, 0], "prefab": ")" SCENES
        R"(/playground/car.json"},)";
    std::string bodies;
    for (int index = 0; index < things; ++index) {
        const Specimen thing{static_cast<Form>(random.integer(0, dynamic_forms - 1)),
                             random.uniform(0.1F, 1)};
        std::string text = thing.actor(
            fmt::format("t{}", index), somewhere(random, 0.6F, 4),
            glm::quat{somewhere(random, -1, 1)},
            fmt::format(R"("mass": {}, "bounce": {}, "angular_damping": 0.9, "damping": 0.3)",
                        random.uniform(0.1F, 20), index % 4 == 0 ? 0.5 : 0));
        if (index % 5 == 4) {
            const std::array kinds{"fixed", "hinge", "slider", "ball", "spring"};
            text.insert(text.rfind(']'),
                        fmt::format(R"(, {{"type": "Joint", "kind": "{}", "other": "../t{}"}})",
                                    kinds.at(random.integer(0, 4)), index - 1));
        }
        bodies += text;
    }
    const std::array parents{"", R"("rotation": [0, 30, 0], "scale": 1.3,)",
                             R"("rotation": [0, 70, 0], "scale": [1, 1.5, 0.8],)"};
    return actors + fmt::format(R"({{"name": "all", {} "children": [{}]}},)",
                                parents.at(random.integer(0, 2)), bodies);
}

/// Does one thing to the world between two steps, which may leave a change for the next to find.
void meddle(World& world, const std::string& top, Random random) {
    const auto at = [&](const std::string& path) { return world.find(top + path); };
    const Actor thing = at(fmt::format("/all/t{}", random.integer(0, things - 1)));
    const glm::vec3 place = somewhere(random, 0.3F, 1);
    const std::vector<std::function<void()>> deeds{
        [&] { thing.send(Impulse{place, place}); },
        [&] { thing.set("position", place); },
        [&] { thing.set("scale", random.uniform(0.7F, 1.3F)); },
        [&] { thing.set("Body.velocity", place); },
        [&] { thing.set("Body.kinematic", !thing.value("Body.kinematic").as<bool>()); },
        [&] { thing.set("Shape.enabled", !thing.value("Shape.enabled").as<bool>()); },
        [&] { thing.remove<Joint>(); },
        [&] { thing.destroy(); },
        [&] { at("/all").set("position", place); },
        [&] { at("/floor").set("position", glm::vec3{0, -place.y / 10, 0}); },
        [&] { at("/zone").set("position", place); },
        [&] { at("/paddle").set("Spin.enabled", !at("/paddle").value("Spin.enabled").as<bool>()); },
        [&] {
            at("/hero").send(Launch{(place - at("/hero").get<Hierarchy>()->position()) * 4.0F});
        },
        [&] { at("/car").set("Vehicle.throttle", random.integer(0, 1)); },
    };
    if (thing) {
        deeds.at(random.integer(0, static_cast<int>(deeds.size()) - 1))();
    }
}

int worlds() {
    return 8 * more_seeds();
}

}  // namespace

TEST_CASE(
    "a world of physics goes on from a save exactly, awake or asleep, whatever has just changed") {
    int sleepers = 0;
    for (int seed = 0; seed < worlds(); ++seed) {
        INFO("seed ", seed);
        Random random{static_cast<std::uint64_t>(seed)};
        Bench whole;
        whole.load(yard(random));
        Lab broken{""};
        const std::string file = whole.path() / "slot";
        for (int round = 0; round < 12; ++round) {
            meddle(whole.world, "", Random{random()});
            save_game(whole.world, file);
            load_game(broken.world, file);
            const Random next{random()};
            const auto count = random.integer(0, 1) == 0 ? random.integer(1, 20) : 200;
            for (World* world : {&whole.world, &broken.world}) {
                meddle(*world, "", next);
                for (int step = 0; step < count; ++step) {
                    world->step();
                }
            }
            INFO("round ", round);
            REQUIRE(broken.world.hash() == whole.world.hash());
            const Actor first = whole.world.find("/all/t0");
            sleepers += first && first.get<Body>()->velocity() == glm::vec3{0} ? 1 : 0;
        }
    }
    CHECK(sleepers > worlds());
}

TEST_CASE("a region of physics goes on after a round trip exactly, through a save too") {
    for (int seed = 0; seed < worlds(); ++seed) {
        INFO("seed ", seed);
        Random random{static_cast<std::uint64_t>(seed)};
        const std::string inside = yard(random);
        const auto before = static_cast<int>(random.integer(1, 400));
        const auto poses = [&](bool leaves) {
            Bench run;
            scene::scene_state(run.world).waits_for_files = true;
            run.write("yard.json", R"({"actors": [)" + inside + "]}");
            run.load(R"({"name": "eye", "position": [0, 0, 0]}, {"name": "r", "behaviours": [
                {"type": "Region", "file": "yard.json", "target": "/eye", "actors_per_step": 9}]})");
            const auto go = [&run]<class Event>(float x, Event /*event*/) {
                run.at("/eye").set("position", glm::vec3{x, 0, 0});
                for (const Probe<Event> seen{run.at("/r")}; seen.empty();) {
                    run.steps(1);
                }
            };
            go(0, RegionLoaded{});
            run.steps(before);
            if (leaves) {
                go(1000, RegionUnloaded{});
                save_game(run.world, run.path() / "slot");
                load_game(run.world, run.path() / "slot");
                go(0, RegionLoaded{});
            } else {
                run.steps(1);
            }
            run.steps(150);
            std::vector<glm::mat4> found;
            for (const Actor thing : run.at("/r/all").children()) {
                found.push_back(thing.get<Hierarchy>()->world_matrix());
            }
            return found;
        };
        CHECK(poses(true) == poses(false));
    }
}

}  // namespace troupe::test
