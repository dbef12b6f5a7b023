#pragma once

// The tree that most workloads use, and how it moves.

#include "shuffled.hpp"

#include <glm/gtc/quaternion.hpp>

#include <array>

namespace troupe::benchmark {

/// Node 0 is the root.
constexpr std::size_t parent_of(std::size_t node) {
    return (node - 1) / 4;
}

constexpr std::size_t first_leaf(std::size_t nodes) {
    return (nodes + 2) / 4;
}

/// Weights an item in a checksum, so that a correct value at the wrong item changes the sum.
constexpr double weight_of(std::size_t item) {
    return static_cast<double>(item % 7 + 1);
}

/// A node's term in a checksum, from the point (1, 2, 3) transformed by the node's world matrix.
inline double sum_of(std::size_t node, double x, double y, double z) {
    return weight_of(node) * (x + 2 * y + 3 * z);
}

inline double sum_of(std::size_t node, const glm::mat4& world) {
    const glm::vec4 corner = world * glm::vec4{1, 2, 3, 1};
    return sum_of(node, corner.x, corner.y, corner.z);
}

/// The poses of one pass. They repeat, so that computing them takes little of the measured time.
class Poses {
public:
    explicit Poses(unsigned pass) {
        for (std::size_t i = 0; i < count; ++i) {
            const auto phase = static_cast<float>((i + pass) % 100) / 100;
            positions_[i] = {1 + phase, 1, phase};
            rotations_[i] = glm::normalize(glm::quat{1, glm::vec3{0.05F, 0.1F, 0.03F} * phase});
        }
    }

    [[nodiscard]] glm::vec3 position(std::size_t node) const { return positions_[node % count]; }
    [[nodiscard]] glm::quat rotation(std::size_t node) const { return rotations_[node % count]; }

    static constexpr std::size_t count = 16;

private:
    std::array<glm::vec3, count> positions_{};
    std::array<glm::quat, count> rotations_{};
};

enum class Moving : std::uint8_t { all, few };

constexpr std::size_t moving_count(std::size_t nodes) {
    return std::max<std::size_t>((nodes - first_leaf(nodes)) / 100, 1);
}

/// A hundredth of the leaves, chosen and ordered at random.
inline std::vector<std::uint32_t> moving_leaves(std::size_t nodes) {
    std::vector<std::uint32_t> leaves = shuffled(first_leaf(nodes), nodes);
    leaves.resize(moving_count(nodes));
    return leaves;
}

}  // namespace troupe::benchmark
