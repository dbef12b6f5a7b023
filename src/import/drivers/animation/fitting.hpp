#pragma once

#include <troupe/assets/animation_data.hpp>

#include <functional>
#include <vector>

namespace troupe::import {

/// The part of a file's time that one clip covers.
struct Period {
    double start = 0;
    double end = 0;
};

/// A value as the file defines it, which is smooth between its keys.
struct Signal {
    std::function<std::vector<float>(double time)> at{};
    std::vector<double> keys{};
    /// Whether the value's first four numbers are a quaternion.
    bool turns = false;
};

/// A linear track that follows the signal to about 0.0001, with its times counted from the period's
/// start. It has the signal's keys, and more wherever the signal curves.
[[nodiscard]] AnimationTrack fit(const Signal& signal, Period period);

}  // namespace troupe::import
