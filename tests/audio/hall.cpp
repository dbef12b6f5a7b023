#include "audio/hall.hpp"

#include <troupe/net/net.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/script/script.hpp>

#include <cmath>
#include <complex>
#include <numbers>

namespace troupe::test {
namespace {

constexpr double mix_rate = ext::SoundOutput::frames_per_second;

Files with_usual(Files files) {
    static const Files usual{{"tone.wav", sound_file()}, {"noise.wav", sound_file({.hertz = 0})}};
    files.insert(usual.begin(), usual.end());
    return files;
}

}  // namespace

const Registry& with_audio() {
    static const Registry all = [] {
        Registry registry = stock_registry();
        add_audio(registry);
        add_net(registry);
        add_physics(registry);
        add_scripts(registry);
        return registry;
    }();
    return all;
}

std::string sound_file(const Recipe& recipe) {
    const auto frames = static_cast<int>(std::lround(recipe.seconds * recipe.rate));
    std::vector<float> samples;
    Random random{1};
    for (int frame = 0; frame < frames; ++frame) {
        const double wave =
            recipe.hertz == 0 ? random.uniform(-1, 1)
                              : std::cos(2 * std::numbers::pi * recipe.hertz * frame / recipe.rate);
        const double amplitude = std::lerp(recipe.first_amplitude, 0.5, 1.0 * frame / frames);
        for (int channel = 0; channel < recipe.channels; ++channel) {
            const bool sounds = recipe.only_channel < 0 || channel == recipe.only_channel;
            samples.push_back(sounds ? static_cast<float>(wave * amplitude) : 0);
        }
    }
    const ScratchFolder folder;
    SF_INFO info{0, recipe.rate, recipe.channels, recipe.format, 0, 0};
    SNDFILE* file = sf_open((folder.path() / "sound").c_str(), SFM_WRITE, &info);
    if (file == nullptr || sf_writef_float(file, samples.data(), frames) != frames) {
        throw Error{sf_strerror(file)};
    }
    sf_close(file);
    return folder.read("sound");
}

Ear Ear::between(double from_seconds, double to_seconds) const {
    REQUIRE(std::lround(to_seconds * mix_rate) <= std::ssize(samples));
    return {{samples.begin() + std::lround(from_seconds * mix_rate),
             samples.begin() + std::lround(to_seconds * mix_rate)}};
}

double Ear::level() const {
    double sum = 0;
    for (const double sample : samples) {
        sum += sample * sample;
    }
    return std::sqrt(2 * sum / static_cast<double>(samples.size()));
}

double Ear::level_at(double hertz) const {
    std::complex<double> sum;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        sum += samples[index] * std::polar(1.0, 2 * std::numbers::pi * hertz *
                                                    static_cast<double>(index) / mix_rate);
    }
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

double Ear::hertz() const {
    int crossings = 0;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        crossings += (samples[index] < 0) != (samples[index - 1] < 0) ? 1 : 0;
    }
    return crossings * mix_rate / 2 / static_cast<double>(samples.size());
}

double Ear::largest_step() const {
    double largest = 0;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        largest = std::max(largest, std::abs(samples[index] - samples[index - 1]));
    }
    return largest;
}

void capture(World& world, Ear& left, Ear& right) {
    world.subsystem<audio::Audio>().capture([&](std::span<const std::int16_t> samples) {
        for (std::size_t index = 0; index < samples.size(); index += 2) {
            left.samples.push_back(samples[index] / 32768.0);
            right.samples.push_back(samples[index + 1] / 32768.0);
        }
    });
}

Hall::Hall(const std::string& actors, const std::string& audio, Files files)
    : Play{R"({"subsystems": {"audio": {)" + audio +
               R"(}}, "actors": [{"name": "ear", "behaviours": ["Camera"]}, )" + actors + "]}",
           with_audio(), with_usual(std::move(files))} {
    capture(world, left, right);
}

void Hall::wait(double seconds) {
    steps(static_cast<int>(std::lround(seconds * world.steps_per_second())));
}

AssetPath Hall::file(const std::string& name) const {
    return {(path() / name).string()};
}

std::string sounding(const std::string& fields, const std::string& position,
                     const std::string& name) {
    const bool has_file = fields.find(R"("file")") != std::string::npos;
    return R"({"name": ")" + name + R"(", "position": [)" + position +
           R"(], "behaviours": [{"type": "Sound", "autoplay": true, )" +
           (has_file ? "" : R"("file": "tone.wav", )") + fields + "}]},";
}

}  // namespace troupe::test
