#pragma once

#include <troupe/assets/animation_data.hpp>

#include <span>

namespace troupe::animation {

/// Writes the track's value at `time`. `value` must have the size of the channel's value.
void sample(const AnimationTrack& track, AnimationChannel::Property property, float time,
            std::span<float> value);

/// Interpolates `value` towards `other` by `share`. A rotation takes the shorter way round.
void blend(AnimationChannel::Property property, std::span<float> value,
           std::span<const float> other, float share);

}  // namespace troupe::animation
