#pragma once

// A world with one region, for a player to walk to and from.

#include "support/play.hpp"

#include <troupe/behaviours/region.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>
#include <thread>

namespace troupe::test {

inline constexpr const char* village = R"({
  "prefabs": {"hen": {"name": "hen", "behaviours": ["Spin"]}},
  "actors": [
    {"name": "dog", "behaviours": [{"type": "Follow", "target": "../yard/cat", "speed": 0}],
     "bindings": [{"property": "Follow.distance", "from": "/yard/cat:Health.current"}]},
    {"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"},
    {"name": "door", "behaviours": [{"type": "StateMachine", "states": ["shut", "open"],
        "transitions": [{"on": "Heal", "to": "open"}]}]},
    {"name": "yard", "position": [0, 0, 5], "behaviours": [{"type": "Spawner", "prefab": "hen", "parent": "."}],
     "children": [{"name": "e"}, {"name": "f"}, {"name": "g"}, {"name": "h"},
        {"name": "cat", "behaviours": ["Health", {"type": "Follow", "target": "/dog", "speed": 0}],
         "wires": [{"on": "Died", "to": "/score", "send": "Count"},
                   {"on": "Destroyed", "to": "/score", "send": "Count", "with": {"amount": 100}}]}]}]})";
inline constexpr std::size_t villagers = 12;

inline std::string each_lane() {
    std::string lane = "main";
    SUBCASE("in the main lane") {}
    SUBCASE("in another lane") {
        lane = "far";
    }
    return lane;
}

struct Land : Play {
    explicit Land(std::string_view contents = village, const std::string& lane = "main",
                  const Registry& registry = stock_registry())
        : Play{"{}", registry} {
        write("village.json", contents);
        load_scene(world,
                   write("land.json",
                         R"({"actors": [
            {"name": "player", "position": [0, 0, 0]}, {"name": "score", "behaviours": ["Counter"]},
            {"name": "r", "lane": ")" +
                             lane + R"(", "position": [100, 0, 0], "children": [{"name": "sign"}],
             "behaviours": [{"type": "Region", "file": "village.json", "target": "/player",
                             "radius": 10, "margin": 5, "actors_per_step": 3}]}]})")
                       .string());
    }

    [[nodiscard]] std::size_t present() const { return world.statistics().actors - 4; }
    [[nodiscard]] bool loaded() const { return at("/r").get<Region>()->loaded(); }
    void walk_to(float x) { world.post(at("/player"), Set{"position", glm::vec3{x, 0, 0}}); }

    /// Gives the most actors that came or went in one step.
    template <class M>
    std::size_t until() {
        const Probe<M> seen{at("/r")};
        std::size_t most = 0;
        for (int step = 0; seen.empty(); ++step) {
            REQUIRE(step < 20'000);
            const std::size_t before = present();
            world.step();
            most = std::max(most, std::max(before, present()) - std::min(before, present()));
            std::this_thread::sleep_for(std::chrono::microseconds{200});
        }
        return most;
    }
    std::size_t arrive() {
        walk_to(100);
        return until<RegionLoaded>();
    }
    std::size_t leave() {
        walk_to(0);
        return until<RegionUnloaded>();
    }
};

}  // namespace troupe::test
