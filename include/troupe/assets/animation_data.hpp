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
    /// Three numbers, a quaternion as x, y, z and w, three numbers, or one for each morph target.
    enum class Property : std::uint8_t { position, rotation, scale, weights };

    /// An index into `AnimationData::nodes`.
    std::uint32_t node = 0;
    Property property = Property::position;
    /// Its value while no clip changes it.
    std::vector<float> rest{};
};

/// The keys of one channel. Before the first and after the last, the value stands still.
struct AnimationTrack {
    /// As in glTF.
    enum class Interpolation : std::uint8_t { step, linear, cubic };

    /// An index into `AnimationData::channels`.
    std::uint32_t channel = 0;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds, at least one, and never falling. Two that are equal make a jump.
    std::vector<float> times{};
    /// A value for each time. Cubic keys have three: the slope before, the value, the slope after.
    std::vector<float> values{};
};

struct AnimationClip {
    /// Not empty, and no other clip of the model has it.
    std::string name{};
    float seconds = 0;
    /// In rising order of channel, and at most one for each.
    std::vector<AnimationTrack> tracks{};
};

struct AnimationData {
    /// Paths from the actor that has the `Model`.
    std::vector<std::string> nodes{};
    std::vector<AnimationChannel> channels{};
    std::vector<AnimationClip> clips{};
};

struct SkinJoint {
    /// From the actor that has the `Skin`.
    std::string path{};
    /// From the mesh's space to the joint's.
    glm::mat4x3 inverse_bind{1};
    /// The nearest joint above it, which comes earlier or later in the list.
    std::optional<std::uint32_t> parent{};
};

struct SkinData {
    std::vector<SkinJoint> joints{};
};

}  // namespace troupe
