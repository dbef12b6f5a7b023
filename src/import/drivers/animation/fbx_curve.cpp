// Runs of keys share an attribute: a word of flags and four numbers. For a cubic key the numbers
// are the slope leaving this key, the slope arriving at the next, and both handles' weights packed
// into one word. For automatic tangents the first two are a bias instead, in per cent, and the
// reader must work the slopes out from the neighbouring keys.

#include "drivers/animation/fbx_curve.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace troupe::import {
namespace {

constexpr double ticks_per_second = 46'186'158'000;
/// Keys that are no farther apart than this are frames, at 20 or more a second.
constexpr double longest_frame = 1 / 19.5;

enum KeyFlag : std::uint32_t {
    key_constant = 0x2,
    key_cubic = 0x8,
    /// With `key_constant`: the segment has the next key's value.
    key_takes_next = 0x100,
    key_tcb = 0x200,
    key_user = 0x400,
    /// An automatic tangent is flat beside a key of the same value.
    key_clamped = 0x1000,
    key_time_independent = 0x2000,
    /// An automatic tangent never overshoots a neighbour.
    key_progressive = 0x4000,
    key_weighs_leaving = 0x100'0000,
    key_weighs_arriving = 0x200'0000,
};

std::vector<double> times_of(const FbxObject& curve) {
    std::vector<double> times = curve.numbers("KeyTime");
    for (double& time : times) {
        time /= ticks_per_second;
    }
    return times;
}

/// A bias beyond 500 also steepens a tangent by an amount that the neighbours do not affect.
double slope_of_excess(double bias) {
    const double excess = std::max(std::abs(bias) - 500, 0.0);
    return excess * excess / 250;
}

double bezier(double start, double first, double second, double end, double s) {
    const double r = 1 - s;
    return (r * r * r * start) + (3 * r * s * ((r * first) + (s * second))) + (s * s * s * end);
}

}  // namespace

FbxCurve::FbxCurve(const FbxObject& curve)
    : times_{times_of(curve)}, values_{curve.numbers("KeyValueFloat")} {
    if (times_.size() != values_.size() || !std::ranges::is_sorted(times_)) {
        throw Error{"a curve has not one value for each time, in order"};
    }
    read_segments(curve);
    for (std::size_t key = 0; key < times_.size(); ++key) {
        if ((segments_[key].flags & key_cubic) != 0) {
            solve_tangents(key);
        }
    }
}

// Keys with no attribute are linear.
void FbxCurve::read_segments(const FbxObject& curve) {
    const std::vector<double> flags = curve.numbers("KeyAttrFlags");
    const std::vector<double> counts = curve.numbers("KeyAttrRefCount");
    const std::vector<double> data = curve.numbers("KeyAttrDataFloat");
    const std::size_t runs = std::min({flags.size(), counts.size(), data.size() / 4});
    for (std::size_t run = 0; run < runs; ++run) {
        const double* own = &data[4 * run];
        Segment segment{.flags = static_cast<std::uint32_t>(std::llround(flags[run])),
                        .leaving = {own[0]},
                        .arriving = {own[1]},
                        .tcb = {own[0], own[1], own[2]}};
        // Each half of the word counts ten-thousandths.
        const auto weights = std::bit_cast<std::uint32_t>(static_cast<float>(own[2]));
        if ((segment.flags & key_weighs_leaving) != 0) {
            segment.leaving.weight = std::min((weights & 0xFFFFU) / 1e4, 1.0);
        }
        if ((segment.flags & key_weighs_arriving) != 0) {
            segment.arriving.weight = std::min((weights >> 16U) / 1e4, 1.0);
        }
        for (std::size_t key = 0;
             static_cast<double>(key) < counts[run] && segments_.size() < times_.size(); ++key) {
            segments_.push_back(segment);
        }
    }
    segments_.resize(times_.size());
}

void FbxCurve::solve_tangents(std::size_t key) {
    Segment& own = segments_[key];
    Handle none;
    Handle& arriving = key > 0 ? segments_[key - 1].arriving : none;
    if ((own.flags & key_tcb) != 0) {
        const auto [tension, continuity, bias] = own.tcb;
        const bool is_end = key == 0 || key + 1 == times_.size();
        const double scale = (1 - tension) / (is_end ? 1 : 2);
        const double before = key > 0 ? chord(key - 1) * scale * (1 + bias) : 0;
        const double after = key + 1 < times_.size() ? chord(key) * scale * (1 - bias) : 0;
        arriving.slope = (before * (1 - continuity)) + (after * (1 + continuity));
        own.leaving.slope = (before * (1 + continuity)) + (after * (1 - continuity));
        own.arriving = {};
    } else if ((own.flags & key_user) == 0) {
        arriving.slope = automatic_slope(key, -arriving.slope);
        own.leaving.slope = automatic_slope(key, own.leaving.slope);
    }
}

double FbxCurve::chord(std::size_t segment) const {
    const double seconds = times_[segment + 1] - times_[segment];
    return seconds > 0 ? (values_[segment + 1] - values_[segment]) / seconds : 0;
}

double FbxCurve::automatic_slope(std::size_t key, double bias) const {
    const std::uint32_t flags = segments_[key].flags;
    const bool has_before = key > 0 && times_[key - 1] < times_[key];
    const bool has_after = key + 1 < times_.size() && times_[key] < times_[key + 1];
    const double excess = (flags & key_time_independent) == 0 ? slope_of_excess(bias) : 0;
    if (!has_before || !has_after) {
        const bool is_flat = (flags & key_progressive) != 0 || has_before == has_after;
        return is_flat ? 0 : chord(has_before ? key - 1 : key) + std::copysign(excess, bias);
    }
    const double before = chord(key - 1);
    const double after = chord(key);
    if ((flags & key_clamped) != 0 && (before == 0 || after == 0)) {
        return 0;
    }
    const double place = (times_[key] - times_[key - 1]) / (times_[key + 1] - times_[key - 1]);
    double slope = std::lerp(after, before, place);
    if ((flags & key_time_independent) == 0) {
        const double mean = (before + after) / 2;
        const double lean = (bias > 0 ? after : before) - mean;
        slope = mean + (lean * std::abs(bias) / 100) +
                std::copysign(excess, std::abs(lean) > 1e-5 ? lean : bias);
    }
    if ((flags & key_progressive) == 0) {
        return slope;
    }
    if (before * slope <= 0 || after * slope <= 0) {
        return 0;
    }
    return std::copysign(
        std::min({std::abs(slope), std::abs(before) / segments_[key - 1].arriving.weight,
                  std::abs(after) / segments_[key].leaving.weight}),
        slope);
}

double FbxCurve::at(double time, double otherwise) const {
    const std::size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
    if (next == 0 || next == times_.size()) {
        return times_.empty() ? otherwise : values_[next == 0 ? 0 : next - 1];
    }
    const std::size_t key = next - 1;
    const std::uint32_t flags = segments_[key].flags;
    if ((flags & key_constant) != 0) {
        return values_[(flags & key_takes_next) != 0 ? next : key];
    }
    const double share = (time - times_[key]) / (times_[next] - times_[key]);
    return (flags & key_cubic) != 0 ? cubic_at(key, share)
                                    : std::lerp(values_[key], values_[next], share);
}

double FbxCurve::cubic_at(std::size_t segment, double share) const {
    const auto& [flags, leaving, arriving, tcb] = segments_[segment];
    // Weights bend the time too, so the curve's own parameter is found by bisection.
    if ((flags & (key_weighs_leaving | key_weighs_arriving)) != 0) {
        double low = 0;
        double high = 1;
        for (int i = 0; i < 40; ++i) {
            const double middle = (low + high) / 2;
            (bezier(0, leaving.weight, 1 - arriving.weight, 1, middle) < share ? low : high) =
                middle;
        }
        share = low;
    }
    const double seconds = times_[segment + 1] - times_[segment];
    const double start = values_[segment];
    const double end = values_[segment + 1];
    return bezier(start, start + (leaving.slope * leaving.weight * seconds),
                  end - (arriving.slope * arriving.weight * seconds), end, share);
}

bool FbxCurve::is_shaped() const {
    for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
        const auto& [flags, leaving, arriving, tcb] = segments_[key];
        const bool steps = (flags & key_constant) != 0 && values_[key] != values_[key + 1];
        const bool curves = (flags & key_cubic) != 0 &&
                            (leaving.slope != chord(key) || arriving.slope != chord(key));
        if (steps || curves) {
            return true;
        }
    }
    return false;
}

double FbxCurve::largest_change() const {
    double largest = 0;
    for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
        if (times_[key + 1] - times_[key] > longest_frame) {
            largest = std::max(largest, std::abs(values_[key + 1] - values_[key]));
        }
    }
    return largest;
}

std::set<const FbxObject*> curve_nodes_of(const FbxObject& take) {
    std::set<const FbxObject*> all;
    for (const FbxObject* layer : take.linked("AnimationLayer")) {
        const std::vector<const FbxObject*> own = layer->linked("AnimationCurveNode");
        all.insert(own.begin(), own.end());
    }
    return all;
}

Period period_of_take(const FbxObject& take) {
    Period period{take.number("LocalStart").value_or(0) / ticks_per_second,
                  take.number("LocalStop").value_or(0) / ticks_per_second};
    if (period.start != 0 || period.end != 0) {
        return period;
    }
    std::vector<double> of_nodes;
    std::vector<double> all;
    for (const FbxObject* node : curve_nodes_of(take)) {
        for (const auto& [curve, property] : node->links) {
            const std::vector<double> times = times_of(*curve);
            all.insert(all.end(), times.begin(), times.end());
            if (property != "d|DeformPercent") {
                of_nodes.insert(of_nodes.end(), times.begin(), times.end());
            }
        }
    }
    return all.empty()
               ? period
               : Period{std::ranges::min(of_nodes.empty() ? all : of_nodes), std::ranges::max(all)};
}

}  // namespace troupe::import
