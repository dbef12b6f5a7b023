#include "drivers/animation/fitting.hpp"

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::import {
namespace {

constexpr float tolerance = 1e-4F;
constexpr double shortest_seconds = 0.001;
constexpr int most_halvings = 14;
/// The signal is sampled this long before each key, to detect a jump at the key.
constexpr double instant = 1e-9;

struct Key {
    double time = 0;
    std::vector<float> value;
};

glm::quat turn_in(const Key& key) {
    return {key.value[3], key.value[0], key.value[1], key.value[2]};
}

class Fitter {
public:
    Fitter(const Signal& signal, double start) : signal_{signal}, start_{start} {
        keep(read(start));
    }

    void go_to(double time) {
        const Key key = read(time);
        const Key before{time, read(std::max(time - instant, last_.time)).value};
        const bool jumps = !lies_between(key, key, before, 0);
        approach(jumps ? before : key, most_halvings);
        if (jumps) {
            keep(key);
        }
    }

    AnimationTrack finish() { return std::move(track_); }

private:
    [[nodiscard]] Key read(double time) const { return {time, signal_.at(time)}; }

    [[nodiscard]] bool lies_between(const Key& from, const Key& to, const Key& key,
                                    float share) const {
        if (signal_.turns) {
            const glm::quat mixed = glm::slerp(turn_in(from), turn_in(to), share);
            if (std::min(glm::length(mixed - turn_in(key)), glm::length(mixed + turn_in(key))) >
                tolerance) {
                return false;
            }
        }
        for (std::size_t i = signal_.turns ? 4 : 0; i < key.value.size(); ++i) {
            const float error = std::lerp(from.value[i], to.value[i], share) - key.value[i];
            if (std::abs(error) > tolerance * std::max(1.0F, std::abs(key.value[i]) / 100)) {
                return false;
            }
        }
        return true;
    }

    void approach(const Key& key, int halvings) {
        const double seconds = key.time - last_.time;
        // The samples are unevenly spaced, so that neither an S-curve nor whole turns look like a
        // straight line.
        const auto is_straight = [&](float share) {
            return lies_between(last_, key, read(last_.time + (share * seconds)), share);
        };
        if (halvings == 0 || seconds < 2 * shortest_seconds ||
            std::ranges::all_of(std::array{0.5F, 0.2113F, 0.8131F}, is_straight)) {
            keep(key);
        } else {
            approach(read(last_.time + (seconds / 2)), halvings - 1);
            approach(key, halvings - 1);
        }
    }

    void keep(const Key& key) {
        track_.times.push_back(static_cast<float>(key.time - start_));
        track_.values.insert(track_.values.end(), key.value.begin(), key.value.end());
        last_ = key;
    }

    const Signal& signal_;
    double start_;
    Key last_;
    AnimationTrack track_;
};

}  // namespace

AnimationTrack fit(const Signal& signal, Period period) {
    std::vector<double> times = signal.keys;
    times.push_back(period.end);
    std::erase_if(times, [&](double time) {
        return std::isnan(time) || time <= period.start || time > period.end;
    });
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    Fitter fitter{signal, period.start};
    for (const double time : times) {
        fitter.go_to(time);
    }
    return fitter.finish();
}

}  // namespace troupe::import
