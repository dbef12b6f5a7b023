#pragma once

#include <troupe/assets/animation_data.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/vec3.hpp>

#include <span>

namespace troupe::animation {

using Property = AnimationChannel::Property;

[[nodiscard]] inline glm::vec3 vector_in(const float* value) {
    return {value[0], value[1], value[2]};
}

[[nodiscard]] inline glm::quat rotation_in(const float* value) {
    return {value[3], value[0], value[1], value[2]};
}

inline void put(glm::vec3 vector, float* value) {
    value[0] = vector.x;
    value[1] = vector.y;
    value[2] = vector.z;
}

inline void put(glm::quat rotation, float* value) {
    put(glm::vec3{rotation.x, rotation.y, rotation.z}, value);
    value[3] = rotation.w;
}

/// A curve or a sum can pass through the zero quaternion, which is treated as the identity.
void normalize_rotation(float* value);

[[nodiscard]] std::optional<std::uint32_t> find_channel(const AnimationData& rig,
                                                        std::uint32_t node, Property property);

/// `width` is the size of the channel's value.
[[nodiscard]] std::span<const float> first_value(const AnimationTrack& track, std::size_t width);
[[nodiscard]] bool varies(const AnimationTrack& track, std::size_t width);

/// Writes the track's value at `time`. `value` must have the size of the channel's value.
void sample(const AnimationTrack& track, Property property, float time, std::span<float> value);

/// Interpolates `value` towards `other` by `share`. A rotation takes the shorter way round.
void blend(Property property, std::span<float> value, std::span<const float> other, float share);

/// Adds a weighted value to a sum. A rotation joins on the side of the sphere that the sum is on.
void accumulate(Property property, std::span<float> sum, const float* value, float weight);

}  // namespace troupe::animation
