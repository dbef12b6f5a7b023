/// The clips and skins of a loaded model: see <troupe/assets/model_data.hpp>.
#pragma once

#include <glm/mat4x3.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// One property of one node, which some clip changes.
struct AnimationChannel {
    /// A position or a scale has three numbers, a rotation is a quaternion as x, y, z and w, and
    /// weights have one number for each morph target.
    enum class Property : std::uint8_t { position, rotation, scale, weights };

    /// An index into `AnimationData::nodes`.
    std::uint32_t node = 0;
    Property property = Property::position;
    /// The property's value while no clip changes it.
    std::vector<float> rest{};
};

/// The keys of one channel. The value is constant before the first key and after the last.
struct AnimationTrack {
    /// As in glTF.
    enum class Interpolation : std::uint8_t { step, linear, cubic };

    /// An index into `AnimationData::channels`.
    std::uint32_t channel = 0;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds, never decreasing, and never empty. Two equal times make a jump.
    std::vector<float> times{};
    /// A value for each time. Cubic keys have three: the slope before, the value, the slope after.
    std::vector<float> values{};
};

struct AnimationClip {
    /// Never empty, and unique within the model.
    std::string name{};
    float seconds = 0;
    /// Sorted by channel, with at most one track for each channel.
    std::vector<AnimationTrack> tracks{};
};

struct AnimationData {
    /// Paths from the actor that has the `Model`.
    std::vector<std::string> nodes{};
    std::vector<AnimationChannel> channels{};
    std::vector<AnimationClip> clips{};
};

struct SkinJoint {
    /// The joint's path from the actor that has the `Skin`.
    std::string path{};
    /// From the mesh's space to the joint's.
    glm::mat4x3 inverse_bind{1};
    /// The index of the nearest ancestor joint, which may come earlier or later in the list.
    std::optional<std::uint32_t> parent{};
};

struct SkinData {
    std::vector<SkinJoint> joints{};
};

}  // namespace troupe
