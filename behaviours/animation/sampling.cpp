#include "sampling.hpp"

#include <troupe/core/compiler.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace troupe::animation {
namespace {

using Interpolation = AnimationTrack::Interpolation;

// Rotations take most of an animator's time, so they are worked on in one SIMD register. Replays
// depend on the order of this arithmetic.
using ext::Float4;

Float4 load(const float* value) {
    Float4 rotation;
    std::memcpy(&rotation, value, sizeof rotation);
    return rotation;
}

float dot(Float4 a, Float4 b) {
    const Float4 products = a * b;
    return (products[3] + products[0]) + (products[1] + products[2]);
}

void store_unit(Float4 rotation, float* value) {
    const float length = std::sqrt(dot(rotation, rotation));
    rotation = std::isnormal(length) ? rotation / length : Float4{0, 0, 0, 1};
    std::memcpy(value, &rotation, sizeof rotation);
}

Float4 slerp(Float4 from, Float4 to, float share) {
    const float cosine = dot(from, to);
    to = cosine < 0 ? -to : to;
    if (std::abs(cosine) > 1 - std::numeric_limits<float>::epsilon()) {
        return (from * (1 - share)) + (to * share);
    }
    const float angle = std::acos(std::abs(cosine));
    return ((from * std::sin((1 - share) * angle)) + (to * std::sin(share * angle))) /
           std::sin(angle);
}

void interpolate(Property property, const float* from, const float* to, float share,
                 std::span<float> value) {
    if (property == Property::rotation) {
        store_unit(slerp(load(from), load(to), share), value.data());
        return;
    }
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] = from[i] + ((to[i] - from[i]) * share);
    }
}

/// `keys` points to the earlier key's value. It is followed by that key's out-tangent, and then by
/// the later key's in-tangent and value.
void hermite(const float* keys, float share, float seconds, std::span<float> value) {
    const float rest = 1 - share;
    const float to_end = share * share * (3 - 2 * share);
    const float leaving = seconds * share * rest * rest;
    const float arriving = -seconds * share * share * rest;
    const std::size_t width = value.size();
    for (std::size_t i = 0; i < width; ++i) {
        value[i] = (1 - to_end) * keys[i] + leaving * keys[width + i] +
                   arriving * keys[(2 * width) + i] + to_end * keys[(3 * width) + i];
    }
}

}  // namespace

void normalize_rotation(float* value) {
    store_unit(load(value), value);
}

std::optional<std::uint32_t> find_channel(const AnimationData& rig, std::uint32_t node,
                                          Property property) {
    for (std::uint32_t index = 0; index < rig.channels.size(); ++index) {
        if (rig.channels[index].node == node && rig.channels[index].property == property) {
            return index;
        }
    }
    return std::nullopt;
}

std::span<const float> first_value(const AnimationTrack& track, std::size_t width) {
    return std::span{track.values}.subspan(track.interpolation == Interpolation::cubic ? width : 0,
                                           width);
}

bool varies(const AnimationTrack& track, std::size_t width) {
    // An exporter that writes a key for each frame leaves noise of about this size.
    constexpr float noise = 1e-5F;
    const std::span<const float> first = first_value(track, width);
    for (std::size_t at = 0; at < track.values.size(); ++at) {
        const bool is_slope = track.interpolation == Interpolation::cubic && at / width % 3 != 1;
        if (std::abs(track.values[at] - (is_slope ? 0 : first[at % width])) > noise) {
            return true;
        }
    }
    return false;
}

void sample(const AnimationTrack& track, Property property, float time, std::span<float> value) {
    const std::size_t width = value.size();
    const bool cubic = track.interpolation == Interpolation::cubic;
    const auto next = std::ranges::upper_bound(track.times, time);
    const std::size_t key = std::max<std::ptrdiff_t>(next - track.times.begin(), 1) - 1;
    const float* before = track.values.data() + ((cubic ? (3 * key) + 1 : key) * width);
    if (next == track.times.begin() || next == track.times.end() ||
        track.interpolation == Interpolation::step) {
        std::copy_n(before, width, value.begin());
    } else {
        const float seconds = *next - next[-1];
        const float share = (time - next[-1]) / seconds;
        if (!cubic) {
            interpolate(property, before, before + width, share, value);
            return;
        }
        hermite(before, share, seconds, value);
    }
    if (property == Property::rotation) {
        normalize_rotation(value.data());
    }
}

void blend(Property property, std::span<float> value, std::span<const float> other, float share) {
    interpolate(property, value.data(), other.data(), share, value);
}

void accumulate(Property property, std::span<float> sum, const float* value, float weight) {
    if (property == Property::rotation) {
        const float side = dot(load(sum.data()), load(value)) < 0 ? -1 : 1;
        const Float4 total = load(sum.data()) + (load(value) * (side * weight));
        std::memcpy(sum.data(), &total, sizeof total);
        return;
    }
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] += value[i] * weight;
    }
}

}  // namespace troupe::animation
