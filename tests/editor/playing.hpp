#pragma once

#include "opened.hpp"
#include "play/playback.hpp"

#include <troupe/behaviours/input_messages.hpp>

namespace troupe::test {

inline constexpr std::string_view range = R"({
  "subsystems": {"input": {"actions": {"fire": ["space"]}}},
  "prefabs": {"drop": {"behaviours": ["Visual", "Lifetime"]}},
  "actors": [
    {"name": "gun", "behaviours": ["Weapon", "Spin"], "wires": [
      {"on": "Action", "when": {"pressed": true}, "send": "Fire"},
      {"on": "Fired", "to": "/target", "send": "Damage", "with": {"amount": 10}}]},
    {"name": "target", "behaviours": ["Health"]},
    {"name": "rain", "behaviours": [{"type": "Spawner", "prefab": "drop", "seconds": 0.05, "radius": 5}]}
  ]})";

struct Playing : Opened {
    explicit Playing(std::string_view scene = range, const Registry& registry = stock_registry())
        : Opened{scene, registry} {
        REQUIRE(session.start_playback() != nullptr);
        hashes.push_back(play().world().hash());
    }

    editor::Playback& play() { return *session.playback(); }
    float health() { return session.shown_at("/target").value("Health.current").as<float>(); }

    /// Goes on from where it is.
    void steps(int count) {
        play().set_running(true);
        hashes.resize(play().world().steps() + 1);
        for (; count > 0; --count) {
            play().step();
            hashes.push_back(play().world().hash());
        }
    }

    void shoot() {
        for (const bool pressed : {true, false}) {
            play().set_running(true);
            play().tell_input(InputButton{Button::space, pressed});
            steps(2);
        }
    }

    /// Until a seek or a search has ended, or a breakpoint has been reached.
    void finish() {
        for (int frames = 0; play().busy(); ++frames) {
            REQUIRE(frames < 10'000);
            play().advance(0.1);
        }
    }

    void go_to(std::uint64_t step) {
        play().seek(step);
        finish();
        REQUIRE(play().world().steps() == step);
    }

    std::vector<std::uint64_t> hashes;
};

}  // namespace troupe::test
