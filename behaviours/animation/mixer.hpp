// Turns plays into a pose. The clips of a blend are averaged, each play fades in over the earlier
// ones, and each layer's result goes over the pose so far.
#pragma once

#include "root_bone.hpp"

#include <troupe/behaviours/animation_layer.hpp>

namespace troupe::animation {

/// A value for each of a library's channels.
struct Pose {
    std::vector<float> values;
    /// Whether each channel is to be written to its node.
    std::vector<std::uint8_t> animated;
};

/// A thread may have only one mixer at a time, since mixers reuse their thread's buffers.
class Mixer {
public:
    /// Starts from the rest pose.
    Mixer(const Library& library, const Animator::Parameters& parameters,
          const std::optional<RootBone>& root);

    void play(const Plays& plays);
    /// `mask` has a weight for each channel. The channels that the layer covers join `covered`.
    void overlay(const Plays& plays, LayerMode mode, float weight, std::span<const float> mask,
                 std::vector<std::uint32_t>& covered);
    /// Makes `write` include a channel that nothing may be animating.
    void include(std::uint32_t channel);
    void write(std::span<const Actor> nodes) const;

private:
    struct Buffers {
        Pose result;
        Pose layer;
        Pose play;
        std::vector<float> member;
        std::vector<float> reference;
    };

    [[nodiscard]] std::span<float> value_in(std::vector<float>& values, std::size_t channel) const;
    void mix(const Plays& plays, Pose& pose);
    void sample_play(const Play& play, Pose& pose);
    void sample_blend(const Play& play, const Motion& motion, std::vector<float>& values);
    void sample_clip(const AnimationClip& clip, double time, std::vector<float>& values);
    void make_additive(const AnimationTrack& track, std::vector<float>& values);

    const Library& library_;
    const std::vector<AnimationChannel>& channels_;
    const Animator::Parameters& parameters_;
    const std::optional<RootBone>& root_;
    Buffers& buffers_;
    /// The values that a play has where its clips have no track.
    const std::vector<float>* below_;
    LayerMode mode_ = LayerMode::replace;
    /// Empty for the animator's own plays.
    std::span<const float> mask_;
};

}  // namespace troupe::animation
