#pragma once

#include "support/play.hpp"

#include <troupe/navigation/navigation.hpp>
#include <troupe/net/net.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/script/script.hpp>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <cstdlib>

namespace troupe::test {

using navigation::GoTo;
using navigation::Navigation;
using navigation::Navigator;
using navigation::Unreachable;

inline Registry with_navigation() {
    static const ScratchFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    Registry registry = stock_registry();
    add_navigation(registry);
    add_net(registry);
    add_physics(registry);
    add_scripts(registry);
    return registry;
}

/// A static box between two corners, with more of the actor's keys and behaviours.
inline std::string block(const std::string& name, glm::vec3 low, glm::vec3 high,
                         const std::string& keys = "", const std::string& behaviours = "") {
    const glm::vec3 middle = (low + high) / 2.0F;
    const glm::vec3 size = high - low;
    return fmt::format(R"({{"name": "{}", "position": [{}, {}, {}], {} "behaviours": [{}
        {{"type": "Shape", "size": [{}, {}, {}]}}]}},)",
                       name, middle.x, middle.y, middle.z, keys, behaviours, size.x, size.y,
                       size.z);
}

inline std::string agent(const std::string& name, glm::vec3 position,
                         const std::string& fields = "", const std::string& behaviours = "",
                         const std::string& keys = "") {
    return fmt::format(
        R"({{"name": "{}", "position": [{}, {}, {}], {} "behaviours": [{} {{"type": "Navigator", {}}}]}},)",
        name, position.x, position.y, position.z, keys, behaviours, fields);
}

/// The behaviours that a navigator has beside it: none, or a character.
inline std::string each_body() {
    std::string behaviours;
    SUBCASE("by itself") {}
    SUBCASE("with a character") {
        behaviours = R"("Character",)";
    }
    return behaviours;
}

/// 20 m across, with its top at y = 0.
inline const std::string yard_floor = block("floor", {-10, -1, -10}, {10, 0, 10});
/// A wall along x = 0, with a gap of 1 m about z = 5.
inline const std::string wall_with_gap = block("north", {-0.1F, 0, -10}, {0.1F, 3, 4.5F}) +
                                         block("south", {-0.1F, 0, 5.5F}, {0.1F, 3, 10});

inline std::string door(const std::string& behaviours = "") {
    return block("door", {-0.05F, 0, 4.5F}, {0.05F, 2, 5.5F}, "", behaviours);
}

struct Yard : Play {
    explicit Yard(const std::string& actors, const std::string& settings = "")
        : Play{R"({"subsystems": {"navigation": {)" + settings + R"(}}, "actors": [)" + actors +
                   "]}",
               with_navigation()} {}

    navigation::Path way(glm::vec3 from, glm::vec3 to, std::optional<float> radius = {}) {
        return world.subsystem<Navigation>().find_path(from, to, radius);
    }

    /// Gives the actor's position after each step, until it has arrived, which it must.
    std::vector<glm::vec3> walk(const std::string& path, glm::vec3 to, int most_steps = 1200) {
        at(path).send(GoTo{to});
        return walk(path, most_steps);
    }
    std::vector<glm::vec3> walk(const std::string& path, int most_steps = 1200) {
        const Probe<Arrived> arrived{at(path)};
        std::vector<glm::vec3> track;
        while (arrived.empty() && std::ssize(track) < most_steps) {
            steps(1);
            track.push_back(position(path));
        }
        INFO(path, " is at ", at(path).value("position").text());
        REQUIRE(arrived.size() == 1);
        return track;
    }
};

inline bool is_within(float metres, glm::vec3 a, glm::vec3 b) {
    INFO(a.x, ", ", a.y, ", ", a.z);
    WARN(glm::distance(a, b) <= metres);
    return glm::distance(a, b) <= metres;
}

}  // namespace troupe::test
