#include "net/room.hpp"

#include <troupe/behaviours/animation_layer.hpp>
#include <troupe/behaviours/ik.hpp>
#include <troupe/behaviours/root_motion.hpp>

#include <glm/geometric.hpp>

#include <cstdlib>

namespace {

using namespace troupe;

constexpr auto shared_stalk = R"({"actors": [{"name": "lamp", "position": [2, 1, 1]},
    {"name": "plant", "behaviours": ["Replicated",
        {"type": "Model", "file": ")" SCENES R"(/animation/stalk.gltf"},
        {"type": "Animator", "clip": "lean", "speed": 0, "time": 0.4, "blends": {"lean": {
            "x": "wind", "clips": [{"clip": "sway"}, {"clip": "bow", "x": 1}]}}},
        "RootMotion", {"type": "LookAtIK", "bone": "high"}],
     "children": [{"name": "top", "behaviours": ["Replicated",
        {"type": "AnimationLayer", "mask": {"middle": 1}, "speed": 0}]}]}]})";

}  // namespace

TEST_CASE("a client shows the host's blend, layer and IK, and leaves root motion to the host") {
    const test::ScratchFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    test::Room room{shared_stalk};
    test::Play& client = room.join();
    const auto tip_of = [](test::Play& peer) {
        return peer.position("/plant/root/low/middle/high/tip");
    };
    const std::pair<const char*, Value> changes[]{{"Animator.parameters.wind", 0.7},
                                                  {"AnimationLayer.clip", "bow"},
                                                  {"AnimationLayer.weight", 0.5},
                                                  {"LookAtIK.target", room.host.at("/lamp")},
                                                  {"LookAtIK.weight", 0.5}};
    for (const auto& [property, value] : changes) {
        const std::string name = property;
        INFO(name);
        const glm::vec3 before = tip_of(room.host);
        room.host.at(name.starts_with("AnimationLayer") ? "/plant/top" : "/plant").set(name, value);
        room.host.steps(1);
        CHECK(glm::distance(tip_of(room.host), before) > 0.01F);
        CHECK(room.until([&] { return test::near(tip_of(client), tip_of(room.host)); }));
    }
    CHECK(room.host.at("/plant").get<RootMotion>()->enabled);
    CHECK_FALSE(client.at("/plant").get<RootMotion>()->enabled);
    CHECK(client.world.statistics().errors == 0);
}
