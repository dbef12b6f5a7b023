// Sound with the other features. The suite that crosses features compares its saved state too.

#include "audio/hall.hpp"
#include "authoring/land.hpp"
#include "live/live.hpp"
#include "net/room.hpp"

#include <troupe/scene/save.hpp>

namespace troupe::test {
namespace {

const Files rising{{"rising.wav", sound_file({.hertz = 1000, .first_amplitude = 0})}};

TEST_CASE("a save goes on in mid-clip, for a Sound and for @audio") {
    Hall hall{sounding(R"("spatial": false, "file": "rising.wav")"), "", rising};
    hall.at("@audio").send(PlaySound{hall.file("tone.wav")});
    hall.wait(0.5);
    save_game(hall.world, hall.file("slot").path);

    World resumed{with_audio()};
    load_game(resumed, hall.file("slot").path);
    Ear left;
    Ear right;
    capture(resumed, left, right);
    for (int step = 0; step < 40; ++step) {
        resumed.step();
        hall.steps(1);
        REQUIRE(resumed.hash() == hall.world.hash());
    }
    CHECK(left.between(0.02, 0.48).samples == hall.left.between(0.52, 0.98).samples);
    CHECK(left.between(0.2, 0.3).level_at(1000) == about(0.5 * 0.75));
    CHECK(left.between(0.2, 0.3).level_at(500) == about(0.5));
}

TEST_CASE("loading a save in a running game takes its sounds back") {
    Hall hall{sounding(R"("spatial": false, "file": "rising.wav")"), "", rising};
    hall.wait(0.2);
    save_game(hall.world, hall.file("slot").path);
    hall.at("@audio").send(PlaySound{hall.file("tone.wav")});
    hall.wait(0.5);
    load_game(hall.world, hall.file("slot").path);
    hall.wait(0.3);
    CHECK(hall.left.between(0.8, 1).level_at(1000) == about(0.5 * 0.4));
    CHECK(hall.left.between(0.8, 1).level_at(500) < 0.001);
}

TEST_CASE("the hash is the same with and without a mix, and the mix on any number of threads") {
    std::string actors;
    for (int index = 0; index < 12; ++index) {
        actors += R"({"lane": "l)" + std::to_string(index % 4) + R"(", "position": [)" +
                  std::to_string(index - 6) + R"(, 0, -3], "behaviours": ["Body",
            {"type": "Timer", "seconds": 0.)" +
                  std::to_string(index + 10) + R"(, "repeat": true},
            {"type": "Sound", "file": "tone.wav", "pitch": 9}],
            "wires": [{"on": "Timeout", "send": "PlaySound"},
                      {"on": "SoundFinished", "to": "@audio", "send": "PlaySound", "with": {"file": "noise.wav", "volume": 0.1}}]},)";
    }
    Hall hall{actors, R"("voices": 9)"};
    hall.wait(1);
    CHECK(hall.left.level() > 0.05);
    for (const bool mixes : {false, true}) {
        World other{with_audio(), {.threads = 4}};
        load_scene(other, hall.file("scene.json").path);
        Ear left;
        Ear right;
        if (mixes) {
            capture(other, left, right);
        }
        other.advance(1.001);
        CHECK(other.hash() == hall.world.hash());
        CHECK((left.samples == hall.left.samples) == mixes);
    }
}

TEST_CASE("a region's sound is silent while it is away, and goes on from where it was") {
    ScratchFolder folder;
    const std::string file = folder.write("a.wav", sound_file({.seconds = 9})).string();
    Land land{R"({"actors": [)" + sounding(R"("spatial": false, "file": ")" + file + '"') + "]}",
              each_lane(), with_audio()};
    land.arrive();
    land.steps(30);
    land.leave();
    Ear left;
    Ear right;
    capture(land.world, left, right);
    land.steps(60);
    CHECK(left.level() == 0);
    land.arrive();
    CHECK(land.at("/r/s").get<Sound>()->time() == about(0.5, 0.07));
    left = {};
    land.steps(12);
    CHECK(left.between(0.1, 0.2).level() == about(0.5));
}

TEST_CASE("a sound file that is saved again is heard at once, from the same place") {
    Live live{with_audio()};
    live.write("tone.wav", sound_file());
    live.open(R"({"actors": [)" + sounding(R"("spatial": false)") + "]}");
    Ear left;
    Ear right;
    capture(live.world, left, right);
    live.steps(30);
    live.save("tone.wav", sound_file({.hertz = 1000, .first_amplitude = 0}));
    live.steps(20);
    CHECK(left.between(0.6, 0.8).level_at(1000) == about(0.5 * 0.7));
    CHECK(left.between(0.6, 0.8).level_at(500) < 0.001);

    live.write("tone.wav", "half written");
    CHECK_FALSE(live.scene->reload());
    CHECK_SAYS(live.faults(), "tone.wav: it is damaged");
    live.steps(6);
    CHECK(left.between(0.85, 0.9).level_at(1000) > 0.4);
}

TEST_CASE("a script plays sounds, and hears that one has finished") {
    Play play{R"({"scripts": ["a.lua"], "actors": [{"name": "s", "behaviours": ["Bell"]}]})",
              with_audio(),
              {{"tone.wav", sound_file()}, {"a.lua", R"(
        local Bell = troupe.behaviour("Bell", { needs = { "Sound" }, state = { length = 0 } })
        function Bell:start() self.actor:send("PlaySound", { file = "tone.wav", pitch = 4 }) end
        function Bell.handles:SoundFinished()
            self.length = self.actor:get("Sound"):length()
            self.world:find("@audio"):send("PlaySound", { file = "tone.wav", position = vec3(0, 0, -1) })
        end)"}}};
    Ear left;
    Ear right;
    capture(play.world, left, right);
    play.steps(40);
    CHECK(play.log == "");
    CHECK(play.at("/s").value("Bell.length") == 1);
    CHECK(left.between(0.05, 0.2).hertz() == about(2000));
    CHECK(left.between(0.4, 0.6).hertz() == about(500));
}

const std::string shared_sounds = R"({"subsystems": {"net": {"remote": ["PlaySound"]}}, "actors": [
    {"name": "bell", "behaviours": [{"type": "Replicated", "open": true}, "Counter",
                                    {"type": "Sound", "file": "short.wav", "spatial": false}],
     "wires": [{"on": "SoundFinished", "to": "/rung", "send": "Count"}]},
    {"name": "rung", "behaviours": ["Counter"]},
    {"name": "radio", "behaviours": ["Replicated", {"type": "Sound", "file": "long.wav"}]}]})";
const Files shared_files{{"short.wav", sound_file({.seconds = 0.01})},
                         {"long.wav", sound_file({.seconds = 100, .rate = 4000})}};

TEST_CASE("clients hear a host's sounds once each, and a late one joins in mid-clip") {
    Room room{shared_sounds, with_audio(), shared_files};
    Play& early = room.join();
    const Probe<SoundFinished> rung{early.at("/bell")};
    room.host.at("/bell").send(PlaySound{});
    room.host.at("/radio").send(PlaySound{.volume = 0.25F});
    REQUIRE(room.until([&] { return rung.size() == 1; }));
    REQUIRE(room.until([&] { return room.host.at("/radio").get<Sound>()->time() > 2; }));
    CHECK(room.host.at("/rung").value("Counter.value") == 1);
    CHECK(early.at("/rung").value("Counter.value") == 0);

    Play& late = room.add_client();
    const Probe<SoundFinished> rung_late{late.at("/bell")};
    const Sound& radio = *late.at("/radio").get<Sound>();
    REQUIRE(room.until([&] { return radio.playing(); }));
    CHECK(radio.time() > 2);
    CHECK(radio.volume == 0.25F);
    CHECK(early.at("/radio").get<Sound>()->playing());

    for (const bool enabled : {false, true}) {
        room.host.at("/radio").set("Sound.enabled", enabled);
        REQUIRE(room.until([&] { return radio.enabled == enabled; }));
    }
    room.host.at("/radio").send(StopSound{});
    REQUIRE(room.until([&] { return !radio.playing(); }));
    CHECK(rung.size() == 1);
    CHECK(rung_late.empty());
}

TEST_CASE("a client's own sound reaches the others through the host") {
    Room room{shared_sounds, with_audio(), shared_files};
    Play& ringer = room.join();
    Play& other = room.join();
    const Probe<SoundFinished> own{ringer.at("/bell")};
    const Probe<SoundFinished> heard{other.at("/bell")};
    ringer.world.post(ringer.at("/bell"), PlaySound{});
    REQUIRE(room.until([&] { return heard.size() == 1 && !own.empty(); }));
    REQUIRE(room.until([&] { return room.host.at("/rung").value("Counter.value") == 1; }));
    CHECK(own.size() == 1);
    CHECK(ringer.log + other.log == "");
}

}  // namespace
}  // namespace troupe::test
