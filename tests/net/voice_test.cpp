// Voice between peers, with a subsystem of the test's own for their microphones and ears. The
// suite "audio" tests the real one.

#include "net/voice.hpp"
#include "room.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/world_control.hpp>

#include <cmath>
#include <complex>
#include <numbers>

namespace troupe::test {
namespace {

constexpr int rate = ext::Speech::samples_per_second;

std::vector<float> tone(double hertz, std::size_t first, std::size_t count) {
    std::vector<float> samples;
    for (std::size_t index = first; index < first + count; ++index) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(index) / rate;
        samples.push_back(static_cast<float>(0.3 * std::sin(angle)));
    }
    return samples;
}

/// The amplitude at that frequency, averaged over windows of 20 ms.
double strength(const std::vector<float>& samples, double hertz) {
    constexpr std::size_t window = rate / 50;
    double total = 0;
    for (std::size_t first = 0; first + window <= samples.size(); first += window) {
        std::complex<double> sum;
        for (std::size_t index = first; index < first + window; ++index) {
            const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(index) / rate;
            sum += std::polar(1.0, angle) * double{samples[index]};
        }
        total += 2 * std::abs(sum);
    }
    return total / static_cast<double>(samples.size());
}

struct Headset final : Subsystem, ext::Speech {
    double hertz = 300;
    bool is_open = false;
    std::size_t spoken = 0;
    std::map<std::uint32_t, std::vector<float>> heard;
    std::map<std::uint32_t, Actor> heads;

    static void describe(SubsystemType<Headset>& type) {
        ext::provides<ext::Speech>(type.name("headset"));
    }

    std::vector<float> listen() override {
        is_open = true;
        return tone(hertz, std::exchange(spoken, spoken + (rate / 60)), rate / 60);
    }
    void close_microphone() override { is_open = false; }
    void say(std::uint32_t speaker, Actor head, std::span<const float> samples) override {
        heard[speaker].insert(heard[speaker].end(), samples.begin(), samples.end());
        heads[speaker] = head;
    }
};

const std::string parlour = R"({"subsystems": {"net": {"player": "person", "talking": true}},
  "prefabs": {"person": {"behaviours": ["Replicated", "XrRig"],
    "children": [{"name": "head", "behaviours": ["Replicated", "XrHead"]}]}}})";

Headset& headset_of(Play& peer) {
    return peer.world.subsystem<Headset>();
}

}  // namespace

TEST_CASE("a peer that allows its microphone is heard from its head, and is in no recording") {
    Room room{parlour, with_net().add<Headset>()};
    Play& speaker = room.join();
    Play& listener = room.join();
    Play& spectator = room.join({.spectator = true});
    for (Play* peer : {&room.host, &speaker, &listener, &spectator}) {
        peer->steps(30);
        CHECK(headset_of(*peer).spoken == 0);
    }
    const auto packets_in = [](const std::string& text) {
        return text.find(R"("what": "packet")") != std::string::npos;
    };
    std::uint64_t quiet = 0;
    room.until([&] { return ++quiet > 50; });
    const std::string recording = listener.path() / "run.jsonl";
    start_recording(listener.world, recording);

    speaker.world.subsystem<Net>().allow({.microphone = true});
    spectator.world.subsystem<Net>().allow({.microphone = true});
    headset_of(spectator).hertz = 500;
    for (Play* peer : {&room.host, &listener}) {
        auto& heard = headset_of(*peer).heard;
        REQUIRE(
            room.until([&] { return heard[1].size() > rate / 2 && heard[3].size() > rate / 2; }));
        CHECK(strength(heard[1], 300) > 0.2);
        CHECK(strength(heard[1], 500) < 0.03);
        CHECK(strength(heard[3], 500) > 0.2);
        CHECK(headset_of(*peer).heads[1] == peer->at("/player_1/head"));
        CHECK(!headset_of(*peer).heads[3]);
        CHECK(headset_of(*peer).spoken == 0);
    }
    CHECK(!headset_of(speaker).heard.contains(1));
    stop_recording(listener.world);
    CHECK(!packets_in(ext::read_file(recording)));

    speaker.world.find("@net").set("talking", false);
    speaker.steps(1);
    CHECK(!headset_of(speaker).is_open);
}

TEST_CASE("no load unmutes a peer, and a client that has lost its host closes its microphone") {
    Room room{parlour, with_net().add<Headset>()};
    Play& client = room.join();
    const auto tell_host = [&room](const auto& message) {
        room.host.world.post(room.host.world.find("@world"), message);
        room.host.steps(1);
    };
    const AssetPath slot{room.host.path() / "slot"};
    tell_host(SaveGame{slot});
    for (Play* peer : {&room.host, &client}) {
        peer->world.subsystem<Net>().talking = false;
        peer->world.subsystem<Net>().allow({.microphone = true});
    }
    const Actor before = client.at("/player_1");
    SUBCASE("a save") {
        tell_host(LoadGame{slot});
    }
    SUBCASE("a scene") {
        tell_host(LoadScene{});
    }
    REQUIRE(room.until([&] { return !before && client.world.find("/player_1"); }));
    client.steps(2);
    CHECK(headset_of(room.host).spoken + headset_of(client).spoken == 0);

    client.world.subsystem<Net>().talking = true;
    REQUIRE(room.until([&] { return headset_of(client).is_open; }));
    room.host.world.subsystem<Net>().leave();
    REQUIRE(room.until([&] { return !client.log.empty(); }));
    client.steps(1);
    CHECK(!headset_of(client).is_open);
}

TEST_CASE("speech keeps its length and its pitch through loss, reordering and repeats") {
    net::VoiceEncoder encoder;
    std::vector<net::VoiceFrame> frames = encoder.encode(tone(300, 0, rate));
    REQUIRE(frames.size() == 50);
    std::swap(frames[10], frames[11]);
    frames[20] = frames[19];
    frames.erase(frames.begin() + 30, frames.begin() + 32);
    net::VoiceDecoder decoder;
    std::vector<float> heard;
    for (const net::VoiceFrame& frame : frames) {
        CHECK(frame.opus.size() < 120);
        decoder.add(frame);
        const std::vector<float> samples = decoder.decode(0.02);
        heard.insert(heard.end(), samples.begin(), samples.end());
    }
    CHECK(heard.size() == rate);
    CHECK(strength(heard, 300) > 0.22);
}

TEST_CASE("silence is hardly sent, and no bytes harm a decoder") {
    CHECK(net::VoiceEncoder{}.encode(std::vector<float>(std::size_t{5} * rate)).size() < 30);
    Random random{1};
    net::VoiceDecoder decoder;
    for (std::uint32_t number = 0; number < 2000; number += 1 + (random() % 5)) {
        std::string bytes(random() % 100, '\0');
        std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
        decoder.add({.number = number, .opus = bytes});
        const std::vector<float> samples = decoder.decode(1);
        CHECK(samples.size() <= 4 * rate / 50);
        CHECK(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; }));
    }
}

}  // namespace troupe::test
