// Splits a clip's motion of one bone into travel, which moves the actor, and the rest, which stays
// in the pose. Travel is measured from the clip's first frame, in the model's space. The bone ends
// up at the same place in the world as if the clip had played whole.
#pragma once

#include "playback.hpp"

#include <glm/mat3x3.hpp>

namespace troupe::animation {

/// A turn about Y, in radians, followed by a shift.
struct Travel {
    glm::vec3 shift{0};
    float yaw = 0;
};

class RootBone {
public:
    /// The node that any clip moves and that has the most descendants.
    [[nodiscard]] static std::optional<std::uint32_t> topmost(const Library& library);

    /// `frame` is the matrix from the space of the node's parent to the model's space.
    RootBone(const Library& library, std::uint32_t node, glm::vec3 position, const glm::mat4& frame,
             bool turns, bool vertical);

    /// Takes the travel out of a pose's values, into which the clip has just been sampled.
    void hold_in_place(const AnimationClip& clip, std::span<float> values) const;
    /// The mixed travel of the plays' last strides.
    [[nodiscard]] Travel travel_of(const Plays& plays,
                                   const Animator::Parameters& parameters) const;

private:
    [[nodiscard]] glm::vec3 position_at(const AnimationTrack* track, float time) const;
    [[nodiscard]] float twist_since_start(const AnimationTrack& track, glm::quat rotation) const;
    [[nodiscard]] glm::vec3 travelled_part(glm::vec3 shift) const;
    [[nodiscard]] Travel since_start(const AnimationClip& clip, double time) const;
    [[nodiscard]] Travel between(const AnimationClip& clip, double from, double to) const;

    const Library* library_;
    std::optional<std::uint32_t> position_channel_;
    std::optional<std::uint32_t> rotation_channel_;
    /// The node's position in a clip that does not animate it.
    glm::vec3 position_;
    glm::mat4 frame_;
    glm::mat3 to_parent_;
    /// The axis in the parent's space about which a turn is the same turn about the model's Y.
    glm::vec3 up_;
    bool vertical_;
};

}  // namespace troupe::animation
