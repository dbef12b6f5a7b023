#include "audio/hall.hpp"

#include <cmath>

namespace troupe::test {
namespace {

/// The level in both ears of a looping tone, once it has settled.
double heard_level(const std::string& actors) {
    Hall hall{actors};
    hall.wait(0.4);
    return std::hypot(hall.left.between(0.3, 0.4).level(), hall.right.between(0.3, 0.4).level());
}

/// By how many samples `late` follows `early`.
int lag_of(const Ear& late, const Ear& early) {
    std::pair<double, int> best{0, 0};
    for (int lag = -60; lag <= 60; ++lag) {
        double sum = 0;
        for (int index = 60; index + 60 < std::ssize(early.samples); ++index) {
            sum += early.samples[index] * late.samples[index + lag];
        }
        best = std::max(best, {sum, lag});
    }
    return best.second;
}

TEST_CASE("with headphones, a sound on the right is louder and earlier in the right ear") {
    Hall hall{sounding(R"("file": "noise.wav")", "2, 0, 0"), R"("headphones": true)"};
    hall.wait(0.3);
    const Ear left = hall.left.between(0.1, 0.2);
    const Ear right = hall.right.between(0.1, 0.2);
    CHECK(right.level() > 3 * left.level());
    CHECK(lag_of(left, right) > 20);
    CHECK(lag_of(left, right) < 45);

    hall.at("/ear").set("rotation", glm::vec3{0, 180, 0});
    hall.wait(0.3);
    CHECK(lag_of(hall.left.between(0.4, 0.5), hall.right.between(0.4, 0.5)) < -20);

    hall.at("@audio").set("audio.headphones", false);
    hall.wait(0.3);
    CHECK(hall.left.between(0.7, 0.8).level() > 3 * hall.right.between(0.7, 0.8).level());
    CHECK(hall.left.between(0.7, 0.8).level() > 0.1);
}

TEST_CASE("headphones leave a sound that is not spatial as it is") {
    Hall hall{sounding(R"("spatial": false)", "9, 0, 0"), R"("headphones": true)"};
    hall.wait(0.3);
    CHECK(hall.left.between(0.1, 0.3).level() == about(0.5, 0.01));
    CHECK(hall.left.samples == hall.right.samples);
}

TEST_CASE("with no camera, the XR head is the listener") {
    Play play{R"({"actors": [{"name": "rig", "position": [10, 0, 0], "behaviours": ["XrRig"],
                    "children": [{"name": "head", "position": [0, 1.6, 0], "behaviours": ["XrHead"]}]},)" +
                  sounding("", "9, 1.6, 0") + "]}",
              with_audio(),
              {{"tone.wav", sound_file()}}};
    Ear left;
    Ear right;
    capture(play.world, left, right);
    play.steps(20);
    CHECK(left.level() > 0.3);
    CHECK(left.level() > 3 * right.level());
}

TEST_CASE("the level halves each time that the distance doubles, and is nothing at the range") {
    const double near = heard_level(sounding("", "0, 0, -1"));
    CHECK(near > 0.3);
    CHECK(heard_level(sounding("", "0, 0, -2")) == about(near / 2));
    CHECK(heard_level(sounding("", "0, 0, -8")) == about(near / 8));
    CHECK(heard_level(sounding(R"("radius": 4)", "0, 0, -8")) == about(near / 2));
    CHECK(heard_level(sounding(R"("range": 10)", "0, 0, -8")) == about(near / 8 * 0.4));
    CHECK(heard_level(sounding(R"("range": 8)", "0, 0, -8")) == 0);
}

TEST_CASE("a cone is loud ahead of its actor and quiet behind") {
    const std::string cone = R"("cone_degrees": 90, "behind": 0.2)";
    CHECK(heard_level(sounding(cone, "0, 0, 1")) == about(heard_level(sounding("", "0, 0, 1"))));
    CHECK(heard_level(sounding(cone, "0, 0, -1")) == about(0.2 * heard_level(sounding(""))));
}

TEST_CASE("a sound is higher as it comes and lower as it goes, and a teleport changes nothing") {
    const auto pitches = [](const std::string& audio, float metres_per_step) {
        Hall hall{sounding(R"("loop": true, "range": 1000, "radius": 50)", "0, 0, -34.3"), audio};
        for (int step = 1; step <= 120; ++step) {
            const auto gone = static_cast<float>(step) * metres_per_step;
            hall.at("/s").set("position", glm::vec3{0, 0, -34.3F + gone});
            hall.steps(1);
        }
        return std::pair{hall.left.between(0.4, 0.9).hertz(), hall.left.between(1.5, 2).hertz()};
    };
    const auto [coming, going] = pitches("", 34.3F / 60);
    CHECK(coming == about(500 / 0.9, 0.01));
    CHECK(going == about(500 / 1.1, 0.01));
    CHECK(pitches(R"("doppler": 0)", 34.3F / 60).first == about(500, 0.01));
    CHECK(pitches("", 5).first == about(500, 0.01));
}

TEST_CASE("a wall makes a sound quieter and duller") {
    const std::string wall =
        R"({"name": "wall", "position": [0, 0, -2], "behaviours": [{"type": "Shape", "size": [9, 9, 0.2]}]},)";
    const std::string high = sounding(R"("file": "high.wav")", "0, 0, -4", "high");
    Hall hall{
        wall + sounding("", "0, 0, -4") + high, "", {{"high.wav", sound_file({.hertz = 8000})}}};
    hall.wait(0.3);
    hall.at("/wall").set("Shape.enabled", false);
    hall.wait(0.7);
    const Ear muffled = hall.left.between(0.1, 0.3);
    const Ear clear = hall.left.between(0.8, 0.95);
    CHECK(muffled.level_at(500) / clear.level_at(500) == about(0.35, 0.1));
    CHECK(hall.left.between(0.01, 0.05).level_at(500) == about(muffled.level_at(500), 0.1));
    CHECK(muffled.level_at(8000) / clear.level_at(8000) < 0.02);
}

TEST_CASE("a sound is not muffled by its own shape, a trigger, a character or the wall behind it") {
    const double clear = heard_level(sounding("", "0, 0, -4"));
    CHECK(heard_level(
              R"({"position": [0, 0, -4], "scale": 3, "behaviours": ["Shape"], "children": [)" +
              sounding("", "0, 0, 0") + R"(]},
        {"position": [0, 0, -1], "behaviours": [{"type": "Shape", "trigger": true}]},
        {"position": [0, -1.5, -2], "behaviours": ["Shape"]},
        {"position": [0, -1, -2], "behaviours": ["Character"]},
        {"position": [0, 0, -4.45], "behaviours": ["Shape"]})") == about(clear, 0.001));
}

TEST_CASE("a sound rings on while the listener is in a reverb zone") {
    const auto tail = [](const std::string& zones, const std::string& fields = "") {
        Hall hall{zones + sounding(fields + R"("file": "a.wav")"),
                  "",
                  {{"a.wav", sound_file({.seconds = 0.2, .hertz = 0})}}};
        hall.wait(0.8);
        return hall.left.between(0.5, 0.8).level();
    };
    const std::string cave = R"({"behaviours": [{"type": "ReverbZone", "seconds": 4}]},)";
    CHECK(tail(cave) > 0.003);
    CHECK(tail(R"({"behaviours": [{"type": "ReverbZone", "seconds": 0.5}]},)") < tail(cave) / 5);
    CHECK(tail(R"({"position": [6.1, 0, 0], "behaviours": ["ReverbZone"]},)") == 0);
    CHECK(tail(R"({"behaviours": [{"type": "ReverbZone", "size": 2, "volume": 0}]},)" + cave) == 0);
    CHECK(tail(cave, R"("spatial": false, )") == 0);
}

TEST_CASE("the master volume turns an echo down too, and only once") {
    const auto tail = [](float before, float after) {
        Hall hall{R"({"behaviours": [{"type": "ReverbZone", "seconds": 4}]},)" +
                      sounding(R"("file": "a.wav")"),
                  "",
                  {{"a.wav", sound_file({.seconds = 0.2, .hertz = 0})}}};
        for (const float volume : {before, after}) {
            hall.at("@audio").set("audio.volume", volume);
            hall.wait(0.4);
        }
        return hall.left.between(0.5, 0.8).level();
    };
    CHECK(tail(0.5F, 0.5F) == about(tail(1, 1) / 2));
    CHECK(tail(1, 0) == 0);
}

}  // namespace
}  // namespace troupe::test
