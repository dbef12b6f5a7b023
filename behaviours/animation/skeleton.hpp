#pragma once

#include <troupe/assets/model_data.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe::animation {

/// A node of a model, in the file's rest pose.
struct Bone {
    std::string name{};
    std::optional<std::size_t> parent{};
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    std::vector<float> weights{};
    /// The pose in the model's space.
    glm::mat4 matrix{1};
};

/// All the nodes of a model, parents first, whether or not a clip animates them.
struct Skeleton {
    explicit Skeleton(const ModelData& model);

    [[nodiscard]] std::optional<std::size_t> index_of(const std::string& path) const;

    std::vector<Bone> bones;
    /// Each bone's path from the model's actor.
    std::vector<std::string> paths;
};

[[nodiscard]] glm::mat4 compose(glm::vec3 position, glm::quat rotation, glm::vec3 scale);

/// The index of the path that an author means by a bone's name, or by the end of its path. A
/// prefix such as "mixamorig:" may be left out. Throws `Error` unless exactly one path fits.
[[nodiscard]] std::size_t find_bone(std::span<const std::string> paths, std::string name);

}  // namespace troupe::animation
