#include "mixer.hpp"

#include "sampling.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/morph.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe::animation {
namespace {

template <class T>
T& this_threads() {
    thread_local T own;
    return own;
}

}  // namespace

Mixer::Mixer(const Library& library, const Animator::Parameters& parameters,
             const std::optional<RootBone>& root)
    : library_{library},
      channels_{library.rig().channels},
      parameters_{parameters},
      root_{root},
      buffers_{this_threads<Buffers>()},
      below_{&library.rest} {
    buffers_.result.values = library.rest;
    buffers_.result.animated.assign(channels_.size(), 0);
}

void Mixer::play(const Plays& plays) {
    mix(plays, buffers_.result);
}

void Mixer::overlay(const Plays& plays, LayerMode mode, float weight, std::span<const float> mask,
                    std::vector<std::uint32_t>& covered) {
    Pose& result = buffers_.result;
    Pose& layer = buffers_.layer;
    below_ = &result.values;
    mode_ = mode;
    mask_ = mask;
    layer.values = result.values;
    layer.animated.assign(channels_.size(), 0);
    mix(plays, layer);
    for (std::uint32_t channel = 0; channel < channels_.size(); ++channel) {
        if (const float share = std::min(weight * mask[channel], 1.0F);
            layer.animated[channel] != 0 && share > 0) {
            blend(channels_[channel].property, value_in(result.values, channel),
                  value_in(layer.values, channel), share);
            result.animated[channel] = 1;
            covered.push_back(channel);
        }
    }
}

void Mixer::include(std::uint32_t channel) {
    if (channel < channels_.size()) {
        buffers_.result.animated[channel] = 1;
    }
}

void Mixer::write(std::span<const Actor> nodes) const {
    for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
        if (buffers_.result.animated[channel] == 0) {
            continue;
        }
        const Actor node = nodes[channels_[channel].node];
        const Property property = channels_[channel].property;
        const std::span<const float> value = value_in(buffers_.result.values, channel);
        if (property == Property::weights) {
            if (auto* morph = node.get<Morph>()) {
                morph->weights.assign(value.begin(), value.end());
            }
        } else if (auto* place = node.get<Hierarchy>()) {
            if (property == Property::position) {
                place->set_position(vector_in(value.data()));
            } else if (property == Property::rotation) {
                place->set_rotation(rotation_in(value.data()));
            } else {
                place->set_scale(vector_in(value.data()));
            }
        }
    }
}

std::span<float> Mixer::value_in(std::vector<float>& values, std::size_t channel) const {
    return {values.data() + library_.offsets[channel],
            values.data() + library_.offsets[channel + 1]};
}

/// `pose` starts with the values below, and with no channel animated.
void Mixer::mix(const Plays& plays, Pose& pose) {
    Pose& next = buffers_.play;
    for (const Play& play : plays) {
        if (&play == &plays.front() && play.share == 1) {
            sample_play(play, pose);
            continue;
        }
        next.values = *below_;
        next.animated.assign(channels_.size(), 0);
        sample_play(play, next);
        for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
            pose.animated[channel] |= next.animated[channel];
            if (pose.animated[channel] != 0 && play.share != 1) {
                blend(channels_[channel].property, value_in(pose.values, channel),
                      value_in(next.values, channel), static_cast<float>(play.share));
            }
        }
        if (play.share == 1) {
            pose.values = next.values;
        }
    }
}

void Mixer::sample_play(const Play& play, Pose& pose) {
    const Motion* motion = library_.find(play.clip);
    if (motion == nullptr) {
        return;
    }
    for (const std::uint32_t channel : motion->channels) {
        pose.animated[channel] = 1;
    }
    if (motion->blend != nullptr) {
        sample_blend(play, *motion, pose.values);
    } else {
        sample_clip(*motion->members.front().clip, play.time, pose.values);
    }
}

void Mixer::sample_blend(const Play& play, const Motion& motion, std::vector<float>& values) {
    const Motion::Weights weights = play.weights(motion, parameters_);
    for (const std::uint32_t channel : motion.channels) {
        std::ranges::fill(value_in(values, channel), 0.0F);
    }
    for (std::size_t i = 0; i < motion.members.size(); ++i) {
        if (weights[i] == 0) {
            continue;
        }
        const Member& member = motion.members[i];
        const double time = std::min(play.time, 1.0);
        buffers_.member = *below_;
        sample_clip(*member.clip,
                    motion.clip_time(member, time + member.offset > 1 ? time - 1 : time),
                    buffers_.member);
        for (const std::uint32_t channel : motion.channels) {
            accumulate(channels_[channel].property, value_in(values, channel),
                       value_in(buffers_.member, channel).data(), weights[i]);
        }
    }
    for (const std::uint32_t channel : motion.channels) {
        if (channels_[channel].property == Property::rotation) {
            normalize_rotation(value_in(values, channel).data());
        }
    }
}

void Mixer::sample_clip(const AnimationClip& clip, double time, std::vector<float>& values) {
    for (const AnimationTrack& track : clip.tracks) {
        if (mask_.empty() || mask_[track.channel] > 0) {
            sample(track, channels_[track.channel].property, static_cast<float>(time),
                   value_in(values, track.channel));
        }
    }
    if (root_) {
        root_->hold_in_place(clip, values);
    }
    if (mode_ != LayerMode::replace) {
        for (const AnimationTrack& track : clip.tracks) {
            make_additive(track, values);
        }
    }
}

/// Replaces a sampled value with the value below, changed as the sample differs from its reference.
void Mixer::make_additive(const AnimationTrack& track, std::vector<float>& values) {
    const auto& [node, property, rest] = channels_[track.channel];
    std::vector<float>& reference = buffers_.reference = rest;
    if (mode_ == LayerMode::add) {
        sample(track, property, 0, reference);
    }
    const std::span<float> value = value_in(values, track.channel);
    const float* below = below_->data() + library_.offsets[track.channel];
    if (property == Property::rotation) {
        put(rotation_in(below) * glm::conjugate(rotation_in(reference.data())) *
                rotation_in(value.data()),
            value.data());
        return;
    }
    for (std::size_t i = 0; i < value.size(); ++i) {
        const bool scales = property == Property::scale && reference[i] != 0;
        value[i] = scales ? below[i] * value[i] / reference[i] : below[i] + value[i] - reference[i];
    }
}

}  // namespace troupe::animation
