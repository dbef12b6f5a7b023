#include "root_bone.hpp"

#include "sampling.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::animation {
namespace {

const AnimationTrack* track_of(const AnimationClip& clip, std::optional<std::uint32_t> channel) {
    const auto found =
        std::ranges::lower_bound(clip.tracks, channel.value_or(0), {}, &AnimationTrack::channel);
    return found != clip.tracks.end() && found->channel == channel ? &*found : nullptr;
}

glm::quat rotation_at(const AnimationTrack& track, float time) {
    std::array<float, 4> value{};
    sample(track, Property::rotation, time, value);
    return rotation_in(value.data());
}

glm::vec3 yawed(glm::vec3 vector, float yaw) {
    return yaw == 0 ? vector : glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * vector;
}

Travel followed_by(Travel first, Travel second) {
    return {first.shift + yawed(second.shift, first.yaw), first.yaw + second.yaw};
}

Travel reversed(Travel travel) {
    return {-yawed(travel.shift, -travel.yaw), -travel.yaw};
}

}  // namespace

std::optional<std::uint32_t> RootBone::topmost(const Library& library) {
    const AnimationData& rig = library.rig();
    std::vector<bool> moves(rig.nodes.size());
    for (const Motion& motion : library.motions) {
        for (const AnimationTrack& track : motion.members.front().clip->tracks) {
            const auto& [node, property, rest] = rig.channels[track.channel];
            moves[node] = moves[node] ||
                          ((property == Property::position || property == Property::rotation) &&
                           varies(track, rest.size()));
        }
    }
    std::optional<std::uint32_t> best;
    std::ptrdiff_t most = -1;
    for (std::uint32_t node = 0; node < moves.size(); ++node) {
        const auto is_below = [above = rig.nodes[node] + '/'](const std::string& path) {
            return path.starts_with(above);
        };
        if (const std::ptrdiff_t count =
                moves[node] ? std::ranges::count_if(library.skeleton().paths, is_below) : -1;
            count > most) {
            best = node;
            most = count;
        }
    }
    return best;
}

RootBone::RootBone(const Library& library, std::uint32_t node, glm::vec3 position,
                   const glm::mat4& frame, bool turns, bool vertical)
    : library_{&library},
      position_channel_{find_channel(library.rig(), node, Property::position)},
      rotation_channel_{turns ? find_channel(library.rig(), node, Property::rotation)
                              : std::nullopt},
      position_{position_channel_ ? vector_in(&library.rest[library.offsets[*position_channel_]])
                                  : position},
      frame_{frame},
      to_parent_{glm::inverse(glm::mat3{frame})},
      up_{glm::normalize(to_parent_[1]) * glm::sign(glm::determinant(to_parent_))},
      vertical_{vertical} {}

void RootBone::hold_in_place(const AnimationClip& clip, std::span<float> values) const {
    if (const AnimationTrack* track = track_of(clip, position_channel_)) {
        float* value = &values[library_->offsets[track->channel]];
        const glm::vec3 shift = glm::mat3{frame_} * (vector_in(value) - position_at(track, 0));
        put(vector_in(value) - to_parent_ * travelled_part(shift), value);
    }
    if (const AnimationTrack* track = track_of(clip, rotation_channel_)) {
        float* value = &values[library_->offsets[track->channel]];
        const glm::quat rotation = rotation_in(value);
        put(glm::angleAxis(-twist_since_start(*track, rotation), up_) * rotation, value);
    }
}

Travel RootBone::travel_of(const Plays& plays, const Animator::Parameters& parameters) const {
    Travel mixed;
    for (const Play& play : plays) {
        const auto share = static_cast<float>(play.share);
        mixed = {mixed.shift * (1 - share), mixed.yaw * (1 - share)};
        const Motion* motion = library_->find(play.clip);
        if (motion == nullptr) {
            continue;
        }
        const Motion::Weights weights = play.weights(*motion, parameters);
        const double to = play.stride.to + (play.stride.laps * motion->length);
        for (std::size_t i = 0; i < motion->members.size(); ++i) {
            if (const Member& member = motion->members[i];
                weights[i] > 0 && to != play.stride.from) {
                const Travel own =
                    between(*member.clip, motion->clip_time(member, play.stride.from),
                            motion->clip_time(member, to));
                mixed.shift += own.shift * weights[i] * share;
                mixed.yaw += own.yaw * weights[i] * share;
            }
        }
    }
    return mixed;
}

glm::vec3 RootBone::position_at(const AnimationTrack* track, float time) const {
    if (track == nullptr) {
        return position_;
    }
    std::array<float, 3> value{};
    sample(*track, Property::position, time, value);
    return vector_in(value.data());
}

float RootBone::twist_since_start(const AnimationTrack& track, glm::quat rotation) const {
    const glm::quat change = rotation * glm::conjugate(rotation_at(track, 0));
    return 2 * std::atan2(glm::dot(glm::vec3{change.x, change.y, change.z}, up_), change.w);
}

glm::vec3 RootBone::travelled_part(glm::vec3 shift) const {
    return {shift.x, vertical_ ? shift.y : 0, shift.z};
}

// The turn is about the bone's first position, so turning on the spot stays on that spot.
Travel RootBone::since_start(const AnimationClip& clip, double time) const {
    const auto at = static_cast<float>(time);
    const AnimationTrack* turning = track_of(clip, rotation_channel_);
    const float yaw =
        turning != nullptr ? twist_since_start(*turning, rotation_at(*turning, at)) : 0;
    const AnimationTrack* moving = track_of(clip, position_channel_);
    const glm::vec3 first = frame_ * glm::vec4{position_at(moving, 0), 1};
    const glm::vec3 now = frame_ * glm::vec4{position_at(moving, at), 1};
    return {travelled_part(now - yawed(first, yaw)), yaw};
}

Travel RootBone::between(const AnimationClip& clip, double from, double to) const {
    const double length = clip.seconds;
    if (length == 0) {
        return {};
    }
    const double first_lap = std::floor(from / length);
    const double last_lap = std::floor(to / length);
    Travel travel = reversed(since_start(clip, from - (first_lap * length)));
    if (const auto laps = static_cast<int>(last_lap - first_lap); laps != 0) {
        const Travel whole = since_start(clip, length);
        for (int lap = 0; lap < std::abs(laps); ++lap) {
            travel = followed_by(travel, laps > 0 ? whole : reversed(whole));
        }
    }
    travel = followed_by(travel, since_start(clip, to - (last_lap * length)));
    return {travel.shift, std::remainder(travel.yaw, glm::two_pi<float>())};
}

}  // namespace troupe::animation
