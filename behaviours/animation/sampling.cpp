#include "sampling.hpp"

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::animation {
namespace {

using Property = AnimationChannel::Property;
using Interpolation = AnimationTrack::Interpolation;

glm::quat read_rotation(std::span<const float> value) {
    return {value[3], value[0], value[1], value[2]};
}

/// A cubic curve can pass through the zero quaternion, which is treated as the identity.
void write_rotation(glm::quat rotation, std::span<float> value) {
    const float length = glm::length(rotation);
    rotation = std::isnormal(length) ? rotation / length : glm::quat{1, 0, 0, 0};
    std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, value.begin());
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

void sample(const AnimationTrack& track, Property property, float time, std::span<float> value) {
    const std::size_t width = value.size();
    const bool cubic = track.interpolation == Interpolation::cubic;
    const auto next = std::ranges::upper_bound(track.times, time);
    const std::size_t key = std::max<std::ptrdiff_t>(next - track.times.begin(), 1) - 1;
    const float* before = track.values.data() + ((cubic ? (3 * key) + 1 : key) * width);
    std::copy_n(before, width, value.begin());
    if (next != track.times.begin() && next != track.times.end() &&
        track.interpolation != Interpolation::step) {
        const float seconds = *next - next[-1];
        const float share = (time - next[-1]) / seconds;
        if (!cubic) {
            blend(property, value, {before + width, width}, share);
            return;
        }
        hermite(before, share, seconds, value);
    }
    if (property == Property::rotation) {
        write_rotation(read_rotation(value), value);
    }
}

void blend(Property property, std::span<float> value, std::span<const float> other, float share) {
    if (property == Property::rotation) {
        write_rotation(glm::slerp(read_rotation(value), read_rotation(other), share), value);
        return;
    }
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] += (other[i] - value[i]) * share;
    }
}

}  // namespace troupe::animation
