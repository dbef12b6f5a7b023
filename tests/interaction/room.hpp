#pragma once

#include "support/play.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/visuals/visuals.hpp>
#include <troupe/xr/xr.hpp>

#include <glm/gtc/quaternion.hpp>

#include <array>

namespace troupe::test {

inline constexpr glm::vec3 zero{0};

struct Lanes {
    std::string rig = "main";
    std::string things = "main";
};

/// Runs the rest of a test once for each way to share out the rig and the things.
inline Lanes any_lanes() {
    Lanes lanes;
    SUBCASE("in one lane") {}
    SUBCASE("in another lane than main") {
        lanes = {"west", "west"};
    }
    SUBCASE("across lanes") {
        lanes = {"west", "east"};
    }
    return lanes;
}

inline glm::quat yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::vec3{0, 1, 0});
}

/// A rig with a head and two hands that grab, and the children of "/things".
struct Room : Play {
    /// `right` is more behaviours for that hand, each after a comma.
    Room(const Lanes& lanes, const std::string& things, const std::string& right = "")
        : Play{R"({"actors": [{"name": "rig", "lane": ")" + lanes.rig +
               R"(", "behaviours": ["XrRig"], "children": [
                  {"name": "head", "behaviours": ["XrHead"]},
                  {"name": "left", "behaviours": [{"type": "XrController", "hand": "left", "show_model": false}, "Grabber"]},
                  {"name": "right", "behaviours": [{"type": "XrController", "show_model": false}, "Grabber")" +
               right + R"(]}]},
                {"name": "things", "lane": ")" +
               lanes.things + R"(", "children": [)" + things + "]}]}"} {
        simulate(SimulateHand{.hand = Hand::left, .position = glm::vec3{-5, 1, 5}});
    }
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    ~Room() { CHECK(log == ""); }

    /// Takes one step.
    template <class M>
    void simulate(const M& change) {
        world.find("@xr").send(change);
        world.step();
    }
    void hand(const SimulateHand& change) { simulate(change); }
    void move(glm::vec3 position) { hand({.position = position}); }
    void grab(glm::vec3 position) { hand({.position = position, .squeeze = 1}); }
    void drop(glm::vec3 position) { hand({.position = position, .squeeze = 0}); }
    void stick(float x, float y) { hand({.thumbstick = glm::vec2{x, y}}); }

    /// Checks that a save brings back the same world.
    void save_and_load() {
        const std::string file = write("save.json", "").string();
        const std::uint64_t hash = world.hash();
        save_game(world, file);
        load_game(world, file);
        CHECK(world.hash() == hash);
    }

    [[nodiscard]] std::vector<DrawInstance> drawn(float blend = 1) {
        std::vector<DrawInstance> all;
        for (const DrawBatch& batch : world.subsystem<Visuals>().draw_list(blend).batches) {
            all.insert(all.end(), batch.instances.begin(), batch.instances.end());
        }
        return all;
    }
};

}  // namespace troupe::test
