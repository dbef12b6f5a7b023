#pragma once

#include <troupe/assets/animation_data.hpp>

#include <span>

namespace troupe::animation {

/// Writes the track's value at that time. `value` is as long as its channel's.
void sample(const AnimationTrack& track, AnimationChannel::Property property, float time,
            std::span<float> value);

/// Takes `value` that share of the way to `other`; a rotation, the shorter way round.
void blend(AnimationChannel::Property property, std::span<float> value,
           std::span<const float> other, float share);

}  // namespace troupe::animation
