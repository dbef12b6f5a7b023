#include "borrowing.hpp"

#include "sampling.hpp"

#include <troupe/ext/feeds.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace troupe::animation {
namespace {

/// For each bone of the source, its bone in the target.
using Partners = std::vector<std::optional<std::size_t>>;

/// Rest values that differ by less than this are the same.
constexpr float same_rest = 1e-4F;

/// The bones' names, without a prefix such as "mixamorig_" if most of them have it.
std::vector<std::string> plain_names(const Skeleton& skeleton) {
    const auto prefix_of = [](const Bone& bone) {
        return bone.name.substr(0, bone.name.find('_') + 1);
    };
    std::map<std::string, std::size_t> counts;
    for (const Bone& bone : skeleton.bones) {
        ++counts[prefix_of(bone)];
    }
    std::vector<std::string> names;
    for (const Bone& bone : skeleton.bones) {
        const std::string prefix = prefix_of(bone);
        const bool is_common = 2 * counts[prefix] > skeleton.bones.size();
        names.push_back(bone.name.substr(is_common ? prefix.size() : 0));
    }
    return names;
}

/// Of several bones with one name, the one with the longest line of like ancestors is taken.
Partners pair_by_name(const Skeleton& source, const Skeleton& target) {
    const std::vector<std::string> source_names = plain_names(source);
    const std::vector<std::string> target_names = plain_names(target);
    const auto likeness = [&](std::optional<std::size_t> from, std::optional<std::size_t> to) {
        int count = 0;
        for (; from && to; from = source.bones[*from].parent, to = target.bones[*to].parent) {
            const auto names_target = [&](const std::string& name) {
                return name == target.bones[*to].name || name == target_names[*to];
            };
            if (!names_target(source.bones[*from].name) && !names_target(source_names[*from])) {
                break;
            }
            ++count;
        }
        return count;
    };
    Partners partners(source.bones.size());
    for (std::size_t to = 0; to < target.bones.size(); ++to) {
        std::optional<std::size_t> best;
        for (std::size_t from = 0; from < source.bones.size(); ++from) {
            best = likeness(from, to) > likeness(best, to) ? from : best;
        }
        if (best && likeness(best, to) > likeness(best, partners[*best])) {
            partners[*best] = to;
        }
    }
    return partners;
}

/// Also pairs the nodes above the rig, whose names may differ, through their children.
Partners with_roots(Partners partners, const Skeleton& source, const Skeleton& target) {
    for (std::size_t from = partners.size(); from-- > 0;) {
        const std::optional<std::size_t> above = source.bones[from].parent;
        if (partners[from] && above && !partners[*above]) {
            const std::optional<std::size_t> other = target.bones[*partners[from]].parent;
            if (std::ranges::find(partners, other) == partners.end()) {
                partners[*above] = other;
            }
        }
    }
    return partners;
}

glm::mat4 parent_matrix(const Skeleton& skeleton, const Bone& bone) {
    return bone.parent ? skeleton.bones[*bone.parent].matrix : glm::mat4{1};
}

std::vector<float> rest_of(const Bone& bone, Property property) {
    switch (property) {
    case Property::position:
        return {bone.position.x, bone.position.y, bone.position.z};
    case Property::rotation:
        return {bone.rotation.x, bone.rotation.y, bone.rotation.z, bone.rotation.w};
    case Property::scale:
        return {bone.scale.x, bone.scale.y, bone.scale.z};
    default:
        return bone.weights;
    }
}

bool stays_at(const AnimationTrack& track, std::span<const float> rest) {
    return !varies(track, rest.size()) &&
           std::ranges::equal(first_value(track, rest.size()), rest,
                              [](float a, float b) { return std::abs(a - b) < same_rest; });
}

/// Takes the values of one bone to those of its partner.
struct Conversion {
    glm::mat4 position{1};
    glm::quat before{1, 0, 0, 0};
    glm::quat after{1, 0, 0, 0};
    glm::vec3 scale{1};

    void apply(Property property, AnimationTrack& track) const {
        const std::size_t width = property == Property::rotation ? 4 : 3;
        const bool cubic = track.interpolation == AnimationTrack::Interpolation::cubic;
        for (std::size_t at = 0; property != Property::weights && at < track.values.size();
             at += width) {
            float* value = &track.values[at];
            const bool is_slope = cubic && at / width % 3 != 1;
            if (property == Property::rotation) {
                put(before * rotation_in(value) * after, value);
            } else if (property == Property::scale) {
                put(scale * vector_in(value), value);
            } else {
                put(glm::vec3{position * glm::vec4{vector_in(value), is_slope ? 0 : 1}}, value);
            }
        }
    }
};

class Borrower {
public:
    Borrower(const ModelData& model, const Skeleton& target, AnimationData& rig)
        : data_{model.animation},
          source_{model},
          target_{target},
          rig_{rig},
          named_{pair_by_name(source_, target)},
          partners_{with_roots(named_, source_, target)} {}

    BorrowedClip run(const AnimationClip& clip) {
        BorrowedClip result{{.name = clip.name, .seconds = clip.seconds}, {}};
        std::map<std::pair<std::size_t, Property>, AnimationTrack> tracks;
        for (const AnimationTrack& track : clip.tracks) {
            const auto& [node, property, rest] = data_.channels[track.channel];
            const std::optional<std::size_t> bone = source_.index_of(data_.nodes[node]);
            if (bone && partners_[*bone] &&
                rest_of(target_.bones[*partners_[*bone]], property).size() == rest.size()) {
                tracks[{*bone, property}] = track;
            } else if (bone && varies(track, rest.size()) &&
                       std::ranges::count(result.missing, source_.bones[*bone].name) == 0) {
                result.missing.push_back(source_.bones[*bone].name);
            }
        }
        const bool fits = !tracks.empty() || result.missing.empty();
        for (std::size_t bone = 0; fits && bone < partners_.size(); ++bone) {
            for (const Property property :
                 {Property::position, Property::rotation, Property::scale, Property::weights}) {
                if (partners_[bone]) {
                    add(result.clip, bone, property, std::move(tracks[{bone, property}]));
                }
            }
        }
        std::ranges::sort(result.clip.tracks, {}, &AnimationTrack::channel);
        return result;
    }

private:
    // A file of clips may rest in a pose of its own, so a bone with no track takes that pose.
    void add(AnimationClip& clip, std::size_t bone, Property property, AnimationTrack track) {
        const Bone& from = source_.bones[bone];
        const bool has_keys = !track.times.empty();
        if (!has_keys && property == Property::weights) {
            return;
        }
        if (!has_keys) {
            track = {.times = {0}, .values = rest_of(from, property)};
        }
        // Below the hips a position that never changes is a bone's length, and the model's is kept.
        if (property == Property::position && stays_at(track, rest_of(from, property)) &&
            glm::length(glm::vec3{parent_matrix(source_, from)[3]}) > same_rest) {
            return;
        }
        conversion_of(bone).apply(property, track);
        const std::vector<float> rest = rest_of(target_.bones[*partners_[bone]], property);
        const auto is_finite = [](float number) { return std::isfinite(number); };
        if ((has_keys || !stays_at(track, rest)) && std::ranges::all_of(track.values, is_finite)) {
            track.channel = channel_for(target_.paths[*partners_[bone]], property, rest);
            clip.tracks.push_back(std::move(track));
        }
    }

    [[nodiscard]] Conversion conversion_of(std::size_t bone) const {
        const Bone& from = source_.bones[bone];
        const Bone& to = target_.bones[*partners_[bone]];
        const glm::mat4 between =
            glm::inverse(parent_matrix(target_, to)) * parent_matrix(source_, from);
        Conversion conversion;
        for (int axis = 0; axis < 3; ++axis) {
            conversion.scale[axis] = from.scale[axis] != 0 ? to.scale[axis] / from.scale[axis] : 1;
        }
        if (from.parent && to.parent && named_[*from.parent] == to.parent) {
            const float unit = std::cbrt(std::abs(glm::determinant(between)));
            conversion.position = glm::mat4{glm::mat3{std::isnormal(unit) ? unit : 1}};
        } else {
            conversion.position = between;
            conversion.before = ext::rotation_of(between);
        }
        // Two roots may have different origins and axes, so only the change from rest carries over.
        if (!named_[bone]) {
            conversion.position[3] +=
                glm::vec4{to.position, 1} - conversion.position * glm::vec4{from.position, 1};
            conversion.after = glm::conjugate(conversion.before * from.rotation) * to.rotation;
        }
        return conversion;
    }

    std::uint32_t channel_for(const std::string& path, Property property,
                              const std::vector<float>& rest) {
        const auto node =
            static_cast<std::uint32_t>(std::ranges::find(rig_.nodes, path) - rig_.nodes.begin());
        if (node == rig_.nodes.size()) {
            rig_.nodes.push_back(path);
        }
        if (const std::optional<std::uint32_t> known = find_channel(rig_, node, property)) {
            return *known;
        }
        rig_.channels.push_back({node, property, rest});
        return rig_.channels.size() - 1;
    }

    const AnimationData& data_;
    Skeleton source_;
    const Skeleton& target_;
    AnimationData& rig_;
    Partners named_;
    Partners partners_;
};

}  // namespace

BorrowedClip borrow(const ModelData& source, const AnimationClip& clip, const Skeleton& target,
                    AnimationData& rig) {
    return Borrower{source, target, rig}.run(clip);
}

}  // namespace troupe::animation
