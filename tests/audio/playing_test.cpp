#include "audio/hall.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

const std::string flat = R"("spatial": false, )";
const std::string flat_loop = flat + R"("loop": true, )";
/// A tone of 500 Hz and an amplitude of 0.5 moves by 0.033 from one sample to the next.
constexpr double smooth = 0.04;

TEST_CASE("the mix has 48,000 frames for each second, at any rate of steps") {
    for (const char* rate : {"60", "90", "7"}) {
        Play play{std::string{R"({"settings": {"steps_per_second": )"} + rate + "}}", with_audio()};
        Ear left;
        Ear right;
        capture(play.world, left, right);
        play.steps(2 * std::stoi(rate));
        CHECK(left.samples.size() == 96000);
    }
}

TEST_CASE("a sound begins with the step that starts it, and finishes after its length") {
    Hall hall{R"({"name": "s", "behaviours": [{"type": "Sound", "file": "tone.wav"}]})"};
    Probe<SoundFinished> finished{hall.at("/s")};
    hall.steps(5);
    for (const auto& [pitch, steps] : {std::pair{1.0F, 60}, {2.0F, 30}, {0.7F, 86}}) {
        hall.world.post(hall.at("/s"), PlaySound{.pitch = pitch});
        hall.steps(1);
        const double begun = hall.world.time();
        hall.steps(steps - 1);
        CHECK(finished.empty());
        CHECK(hall.at("/s").get<Sound>()->playing());
        hall.steps(1);
        CHECK(finished.size() == 1);
        CHECK(hall.left.between(begun - 0.05, begun).level() == 0);
        CHECK(hall.left.between(begun, begun + 0.01).level() > 0.2);
        CHECK(hall.left.between(begun + 0.1, begun + 0.4).hertz() == about(500 * pitch));
        finished.clear();
        hall.steps(6);
    }
}

TEST_CASE("a loop has no seam, and never finishes") {
    for (const int rate : {48000, 44100}) {
        Hall hall{sounding(flat_loop + R"("file": "a.wav")"),
                  "",
                  {{"a.wav", sound_file({.seconds = 0.07, .hertz = 100, .rate = rate})}}};
        const Probe<SoundFinished> finished{hall.at("/s")};
        hall.wait(1);
        const Ear steady = hall.left.between(0.1, 1);
        CHECK(steady.level_at(100) == about(0.5, 0.005));
        CHECK(steady.largest_step() < 0.007);
        CHECK(finished.empty());
    }
}

TEST_CASE("starting, ending, stopping, restarting, pausing and dying do not click") {
    for (const auto& [fields, audio] :
         {std::pair{flat, ""}, {"", ""}, {"", R"("headphones": true)"}}) {
        Hall hall{sounding(fields + R"("file": "a.wav")"),
                  audio,
                  {{"a.wav", sound_file({.seconds = 0.3, .hertz = 50})}}};
        const Actor sound = hall.at("/s");
        hall.wait(0.4);
        for (const std::function<void()>& change : std::vector<std::function<void()>>{
                 [&] { sound.send(PlaySound{}); }, [&] { sound.send(PlaySound{}); },
                 [&] { hall.world.pause(); }, [&] { hall.world.pause(false); },
                 [&] { sound.send(StopSound{}); }, [&] { sound.send(PlaySound{}); },
                 [&] { sound.set("Sound.volume", 0.1); }, [&] { sound.set("Sound.volume", 1); },
                 [&] { sound.destroy(); }}) {
            change();
            hall.steps(4);
        }
        INFO(fields, std::string{audio});
        // A click would be a step as large as the level.
        const double level = hall.left.between(0.1, 0.2).level();
        CHECK(level > 0.05);
        CHECK(hall.left.largest_step() < level / 20);
        CHECK(hall.left.between(0.97, 1).level() < 1e-3);
    }
}

TEST_CASE("the volumes of a sound, its bus and the whole multiply") {
    Hall hall{sounding(flat_loop + R"("volume": 0.5, "bus": "music")"),
              R"("volume": 0.5, "buses": {"music": 0.5, "other": 0})"};
    hall.wait(0.3);
    CHECK(hall.left.between(0.1, 0.3).level() == about(0.0625));
    hall.at("@audio").set("audio.buses.music", 2);
    hall.wait(0.3);
    CHECK(hall.left.between(0.4, 0.6).level() == about(0.25));
}

TEST_CASE("a bus fades evenly, also during a pause") {
    Hall hall{sounding(flat_loop + R"("bus": "music", "in_pause": true)")};
    hall.world.pause();
    hall.at("@audio").send(audio::FadeBus{.bus = "music", .volume = 0, .seconds = 1});
    hall.wait(1.2);
    CHECK(hall.left.between(0.51, 0.57).level() == about(0.25, 0.05));
    CHECK(hall.left.between(1.1, 1.2).level() == 0);
    CHECK(hall.left.largest_step() < smooth);
}

TEST_CASE("a fade multiplies the volume, is saved, and is undone by the next scene") {
    Hall hall{sounding(flat_loop + R"("bus": "music")"), R"("buses": {"music": 0.5})"};
    std::string bus;
    SUBCASE("of everything") {}
    SUBCASE("of a bus") {
        bus = "music";
    }
    hall.at("@audio").send(audio::FadeBus{.bus = bus, .volume = 0.5F, .seconds = 0.25F, .from = 0});
    hall.wait(0.5);
    CHECK(hall.left.between(0.143, 0.173).level() == about(0.0625, 0.1));
    CHECK(hall.left.between(0.3, 0.5).level() == about(0.125));
    CHECK(hall.at("@audio").value("audio.buses.music") == 0.5);
    CHECK(hall.at("@audio").value("audio.volume") == 1);
    save_game(hall.world, hall.file("slot").path);

    hall.at("@audio").send(audio::FadeBus{.bus = bus, .volume = 0, .seconds = 0.1F});
    hall.at("@world").send(LoadScene{});
    hall.wait(0.5);
    CHECK(hall.left.between(0.8, 1).level() == about(0.25));
    load_game(hall.world, hall.file("slot").path);
    hall.wait(0.5);
    CHECK(hall.left.between(1.3, 1.5).level() == about(0.125));
    CHECK(hall.log == "");
    hall.at("@audio").send(audio::FadeBus{.bus = "muisc"});
    hall.steps(1);
    CHECK_SAYS(hall.log, R"(no bus "muisc"; did you mean "music"?)");
}

TEST_CASE("a sound that began in one pause is held by the next") {
    Hall hall{R"({"name": "s", "behaviours": [{"type": "Sound", "file": "tone.wav"}]})"};
    hall.world.pause();
    hall.at("/s").send(PlaySound{});
    hall.at("@audio").send(PlaySound{hall.file("tone.wav")});
    for (const bool pauses : {true, false, true}) {
        hall.world.pause(pauses);
        hall.wait(0.2);
    }
    CHECK(hall.left.between(0.1, 0.2).level() > 0.5);
    CHECK(hall.left.between(0.5, 0.6).level() == 0);
}

TEST_CASE("many loud sounds are limited, and do not clip") {
    Hall hall{""};
    for (int count = 0; count < 8; ++count) {
        hall.at("@audio").send(PlaySound{hall.file("tone.wav")});
    }
    hall.wait(0.5);
    const Ear steady = hall.left.between(0.2, 0.5);
    CHECK(steady.level() > 0.7);
    CHECK(steady.level_at(1500) < 0.01);
}

TEST_CASE("beyond the limit the quietest give way, and come back in the right place") {
    Hall hall{sounding(flat + R"("file": "rising.wav", "volume": 0.5)", "0, 0, 0", "quiet") +
                  sounding(flat_loop + R"("volume": 0.6)", "0, 0, 0", "middle") +
                  sounding(flat + R"("file": "short.wav", "volume": 0.7)", "0, 0, 0", "loud"),
              R"("voices": 2)",
              {{"rising.wav", sound_file({.hertz = 1000, .first_amplitude = 0})},
               {"short.wav", sound_file({.seconds = 0.5, .hertz = 2000})}}};
    hall.wait(1);
    CHECK(hall.left.between(0.2, 0.4).level_at(1000) < 0.001);
    CHECK(hall.left.between(0.2, 0.4).level_at(500) == about(0.3));
    CHECK(hall.left.between(0.2, 0.4).level_at(2000) == about(0.35));
    CHECK(hall.left.between(0.7, 0.9).level_at(1000) == about(0.5 * 0.5 * 0.8));
}

TEST_CASE("a sound at @audio outlives the actor that asked for it") {
    Hall hall{
        R"({"name": "bomb", "position": [3, 0, 0], "behaviours": [{"type": "Timer", "seconds": 0.1}],
        "wires": [{"on": "Timeout", "to": "@audio", "send": "PlaySound", "using": {"here": ".:position"},
                   "with": {"file": "tone.wav", "position": {"$value": "here"}}},
                  {"on": "Timeout", "send": "Destroy"}]})"};
    hall.wait(1.3);
    CHECK_FALSE(hall.world.find("/bomb"));
    CHECK(hall.right.between(0.8, 1).level() > 0.1);
    CHECK(hall.right.between(0.8, 1).level() > 3 * hall.left.between(0.8, 1).level());
    CHECK(hall.right.between(1.15, 1.3).level() == 0);
    CHECK(hall.at("@audio").value("audio.one_shots") == Value::List{});
}

TEST_CASE("a pause holds the world's sounds, and not the menu's") {
    Hall hall{sounding(flat + R"("file": "rising.wav")") +
                  sounding(flat_loop + R"("in_pause": true, "volume": 0.4)", "0, 0, 0", "music"),
              "",
              {{"rising.wav", sound_file({.hertz = 1000, .first_amplitude = 0})},
               {"click.wav", sound_file({.seconds = 0.3, .hertz = 2000})}}};
    const Probe<SoundFinished> finished{hall.at("/s")};
    hall.wait(0.5);
    hall.world.pause();
    hall.world.post(hall.at("@audio"), PlaySound{hall.file("click.wav")});
    hall.wait(1);
    CHECK(hall.left.between(0.6, 0.8).level_at(1000) < 0.001);
    CHECK(hall.left.between(0.6, 0.8).level_at(500) == about(0.2));
    CHECK(hall.left.between(0.6, 0.8).level_at(2000) == about(0.5));
    hall.world.pause(false);
    hall.steps(29);
    CHECK(finished.empty());
    CHECK(hall.left.between(1.6, 1.8).level_at(1000) == about(0.5 * 0.7));
    hall.steps(1);
    CHECK(finished.size() == 1);
}

TEST_CASE("a faulty PlaySound is an error that leaves the sound working") {
    Hall hall{R"({"name": "s", "behaviours": [{"type": "Sound", "spatial": false}]})"};
    for (const char* path : {"/s", "@audio"}) {
        hall.at(path).send(PlaySound{});
        hall.at(path).send(PlaySound{hall.file("absent.wav")});
    }
    hall.at("/s").send(PlaySound{hall.file("tone.wav"), glm::vec3{0}});
    hall.steps(1);
    CHECK_SAYS(hall.log, R"(/s: the Sound has no "file" to play)");
    CHECK_SAYS(hall.log, "/s: PlaySound is ignored: cannot load");
    CHECK_SAYS(hall.log, R"(only @audio takes a "position")");
    CHECK_SAYS(hall.log, R"(@audio: PlaySound is ignored: it needs a "file")");
    hall.at("/s").send(PlaySound{hall.file("tone.wav")});
    hall.wait(0.3);
    CHECK(hall.left.between(0.1, 0.3).level() == about(0.5));
}

TEST_CASE("check warns of a misspelt bus") {
    CHECK_SAYS(faults_in(R"({"subsystems": {"audio": {"buses": {"music": 1}}},
        "actors": [{"name": "s", "behaviours": [{"type": "Sound", "bus": "musik"}]}]})",
                         with_audio()),
               R"(warning: Sound: audio.buses has no bus "musik"; did you mean "music"?)");
}

}  // namespace
}  // namespace troupe::test
