#include "audio/hall.hpp"

#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

const std::map<std::string, int> formats{{"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24},
                                         {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                         {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                         {"a.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                         {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};

std::string playing_flat(const std::string& file, const std::string& more = "") {
    return sounding(R"("spatial": false, "file": ")" + file + "\", " + more);
}

std::string faults_of_sound(const std::string& name, const std::string& bytes) {
    return faults_in(R"({"actors": [)" + playing_flat(name) + "]}", with_audio(), {{name, bytes}});
}

std::vector<double> decoded(const std::string& mono_file) {
    SF_INFO info{};
    SNDFILE* file = sf_open(mono_file.c_str(), SFM_READ, &info);
    std::vector<double> samples(info.frames);
    CHECK(sf_readf_double(file, samples.data(), info.frames) == info.frames);
    sf_close(file);
    return samples;
}

TEST_CASE("each format plays at its own pitch, level and length, whatever its rate and channels") {
    for (const auto& [name, format] : formats) {
        for (const auto& [rate, channels] : {std::pair{8000, 1}, {24000, 2}, {48000, 2}}) {
            INFO(name, " at ", rate);
            const Recipe recipe{
                .seconds = 0.5, .rate = rate, .channels = channels, .format = format};
            Hall hall{playing_flat(name), "", {{name, sound_file(recipe)}}};
            CHECK(hall.at("/s").get<Sound>()->length() == about(0.5, 0.001));
            hall.wait(0.6);
            CHECK(hall.left.between(0.1, 0.4).level_at(500) == about(0.5, 0.07));
            CHECK(hall.right.between(0.1, 0.4).level_at(500) == about(0.5, 0.07));
            CHECK(hall.left.between(0.52, 0.6).level() == 0);
            CHECK(hall.log == "");
        }
    }
    Hall hall{playing_flat("a.wav"), "", {{"a.wav", sound_file({.rate = 192'000})}}};
    hall.wait(0.5);
    CHECK(hall.left.between(0.1, 0.4).level_at(500) == about(0.5));
}

TEST_CASE("each speaker of a surround file reaches the ear on its side") {
    const auto ears = [](const std::string& name, int channels, int channel) {
        const Recipe recipe{.seconds = 0.2,
                            .channels = channels,
                            .format = formats.at(name),
                            .only_channel = channel};
        Hall hall{playing_flat(name), "", {{name, sound_file(recipe)}}};
        hall.wait(0.2);
        return std::string{hall.left.level() > 0.2 ? "L" : ""} +
               (hall.right.level() > 0.2 ? "R" : "");
    };
    CHECK(ears("a.wav", 2, 1) == "R");
    const std::array wav{"L", "R", "LR", "", "L", "R"};
    const std::array ogg{"L", "LR", "R", "L", "R", ""};
    for (int channel = 0; channel < 6; ++channel) {
        CHECK(ears("a.wav", 6, channel) == wav.at(channel));
        CHECK(ears("a.ogg", 6, channel) == ogg.at(channel));
    }
    CHECK(ears("a.wav", 16, -1) == "LR");
}

TEST_CASE("a long file is streamed, from any place, and loops with no seam") {
    for (const auto& [name, format] : formats) {
        INFO(name);
        Hall hall{playing_flat(name, R"("loop": true)"),
                  "",
                  {{name, sound_file({.seconds = 12, .format = format})}}};
        // It has no voice until just before its end.
        hall.at("/s").set("Sound.volume", 0);
        hall.wait(11.5);
        hall.at("/s").set("Sound.volume", 1);
        hall.wait(1);
        // The limiter looks a millisecond ahead. A lossy format has its own edges, so the mix is
        // compared with the file's end and its beginning.
        const std::vector<double> heard = hall.left.between(11.601, 12.401).samples;
        const std::vector<double> whole = decoded(hall.file(name).path);
        double largest_error = 0;
        for (std::size_t index = 0; index < heard.size(); ++index) {
            const double expected = whole.at((index + (48UL * 11'600)) % whole.size());
            largest_error = std::max(largest_error, std::abs(heard[index] - expected));
        }
        CHECK(largest_error < 0.01);
        CHECK(hall.log == "");
    }
}

TEST_CASE("a long file that is destroyed while it plays is an error, and the world goes on") {
    Hall hall{playing_flat("a.wav"), "", {{"a.wav", sound_file({.seconds = 12})}}};
    const Probe<SoundFinished> finished{hall.at("/s")};
    hall.wait(0.5);
    hall.write("a.wav", "gone");
    hall.wait(11.5);
    CHECK_SAYS(hall.log, "a.wav: it is damaged, or has changed since it was loaded");
    CHECK(hall.world.statistics().errors == 1);
    CHECK(finished.size() == 1);
}

TEST_CASE("a long file that is replaced by another sound while it plays is no error") {
    Hall hall{playing_flat("a.wav"), "", {{"a.wav", sound_file({.seconds = 12})}}};
    hall.wait(0.5);
    hall.write("a.wav", sound_file({.seconds = 0.1}));
    hall.wait(2);
    CHECK(hall.left.between(2, 2.5).level() == 0);
    CHECK(hall.log == "");
}

TEST_CASE("a damaged file is an error at the place that names it") {
    CHECK_SAYS(faults_of_sound("a.wav", "no sound"), "1:");
    CHECK_SAYS(faults_of_sound("a.wav", "no sound"), "a.wav: it is damaged, or is not WAV, FLAC");
    CHECK_SAYS(faults_of_sound("a.ogg", ""), "a.ogg: it is damaged");
    CHECK_SAYS(faults_of_sound("a.wav", sound_file({.seconds = 0})), "it holds no sound");
    for (const auto& [name, format] : formats) {
        for (const double seconds : {2, 12}) {
            INFO(name, " of ", seconds);
            const std::string whole =
                sound_file({.seconds = seconds, .hertz = 0, .format = format});
            CHECK(faults_of_sound(name, whole) == "");
            CHECK_SAYS(faults_of_sound(name, whole.substr(0, whole.size() * 2 / 3)), "cut short");
        }
    }
}

TEST_CASE("check finds a damaged file that only a wire names") {
    CHECK_SAYS(faults_in(R"({"actors": [{"name": "a", "behaviours": ["Timer"], "wires": [
        {"on": "Timeout", "to": "@audio", "send": "PlaySound", "with": {"file": "a.wav"}}]}]})",
                         with_audio(), {{"a.wav", "no sound"}}),
               "2:81: error: cannot load");
}

TEST_CASE("a WAV file that was written to a pipe, and so has no length, plays") {
    std::string bytes = sound_file();
    bytes.replace(bytes.find("data") + 4, 4, "\xFF\xFF\xFF\xFF").replace(4, 4, "\xFF\xFF\xFF\xFF");
    const Hall hall{playing_flat("a.wav"), "", {{"a.wav", bytes}}};
    CHECK(hall.at("/s").get<Sound>()->length() == 1);
}

TEST_CASE("a file with any bytes changed is refused or plays, and never stops the other sounds") {
    Hall hall{sounding(R"("loop": true, "spatial": false)")};
    Random random{3};
    int played = 0;
    for (const auto& [name, format] : formats) {
        const std::string whole = sound_file({.seconds = 0.1, .channels = 2, .format = format});
        for (int round = 0; round < 40; ++round, ++played) {
            std::string bytes = whole;
            for (int change = 0; change < 3; ++change) {
                const std::int64_t reach = round % 2 == 0 ? 63 : std::ssize(bytes) - 1;
                bytes[random.integer(0, reach)] = static_cast<char>(random());
            }
            const std::string file = hall.write(std::to_string(round) + name, bytes).string();
            hall.at("@audio").send(PlaySound{{file}});
            hall.steps(1);
        }
    }
    CHECK(hall.world.statistics().errors > 20);
    CHECK(hall.world.statistics().errors < played);
    hall.at("@audio").send(StopSound{});
    hall.wait(5);
    CHECK(hall.left.between(8, 8.2).level() == about(0.5));
}

}  // namespace
}  // namespace troupe::test
