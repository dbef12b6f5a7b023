#include "net/room.hpp"

#include <troupe/behaviours/animation_layer.hpp>
#include <troupe/behaviours/ik.hpp>
#include <troupe/behaviours/root_motion.hpp>
#include <troupe/scene/recording.hpp>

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

TEST_CASE("a client plays a clip again with the host, and takes it up after a pause of its own") {
    const test::ScratchFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    test::Room room{R"({"actors": [{"name": "plant", "behaviours": ["Replicated",
        {"type": "Model", "file": ")" SCENES R"(/animation/stalk.gltf"}, "Animator"]}]})"};
    test::Play& client = room.join();
    const Probe<ClipFinished> finished{client.at("/plant")};
    for (const std::size_t count : {1, 2}) {
        room.host.at("/plant").send(PlayClip{.clip = "bow", .loop = false});
        CHECK(room.until([&] { return finished.size() == count; }));
    }

    const auto time_on = [](const test::Play& peer) {
        return peer.at("/plant").get<Animator>()->time();
    };
    room.host.at("/plant").set("Animator.speed", 0.001);
    room.host.at("/plant").send(PlayClip{.clip = "sway"});
    room.host.steps(1);
    REQUIRE(room.agrees(client, "/plant", "Animator.clip"));
    client.world.pause();
    client.steps(2);
    room.host.steps(3000);
    client.world.pause(false);
    CHECK(time_on(room.host) - time_on(client) > 0.04);
    CHECK(room.until([&] { return time_on(room.host) - time_on(client) < 0.01; }));

    // A clip that merely plays costs no bandwidth, and neither does the start of a client's pause.
    const std::string recording = client.path() / "run.jsonl";
    start_recording(client.world, recording);
    for (const bool paused : {false, true}) {
        client.world.pause(paused);
        room.until([count = 0]() mutable { return ++count > 60; });
    }
    stop_recording(client.world);
    CHECK(client.read("run.jsonl").find(R"("what": "packet")") == std::string::npos);
}
