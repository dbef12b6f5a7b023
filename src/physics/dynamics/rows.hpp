#pragma once

// An island's contacts and joints, as the solver sees them. Each becomes several rows. A row sets a
// target speed of one mass relative to another, and reaches it by a bounded impulse.

#include "collision/pose.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::physics {

struct Velocity {
    Vec linear{0};
    Vec angular{0};
};

struct Mass {
    Velocity velocity{};
    double inverse = 0;
    glm::dmat3 inverse_inertia{0};
};

struct Row {
    Vec linear{0};
    std::array<Vec, 2> angular{};
    /// The change in each end's angular velocity per unit of impulse.
    std::array<Vec, 2> turn{};
    /// The effective mass: impulse per unit of speed, for this row alone. At 0 the row does
    /// nothing.
    double mass = 0;
    double speed = 0;
    /// The speed by which the row gives way, per unit of impulse.
    double compliance = 0;
    double least = 0;
    double most = infinity;
    double impulse = 0;

    [[nodiscard]] double speed_of(const Velocity& a, const Velocity& b) const {
        return glm::dot(linear, a.linear - b.linear) + glm::dot(angular[0], a.angular) -
               glm::dot(angular[1], b.angular);
    }
    [[nodiscard]] double residual(const Mass& a, const Mass& b) const {
        return speed - (compliance * impulse) - speed_of(a.velocity, b.velocity);
    }
    /// Returns the change in the impulse.
    double set_impulse(double wanted, Mass& a, Mass& b) {
        const double change = wanted - impulse;
        impulse = wanted;
        a.velocity.linear += linear * (change * a.inverse);
        a.velocity.angular += turn[0] * change;
        b.velocity.linear -= linear * (change * b.inverse);
        b.velocity.angular -= turn[1] * change;
        return change;
    }
};

/// The rows of one joint or one patch, which are all between the same two masses.
struct Block {
    std::array<std::uint32_t, 2> ends{};
    std::size_t first = 0;
    /// The index of a patch's first friction row. Two sliding rows, whose combined impulse is
    /// limited, come before the angular rows. In each, `most` is a fraction of the patch's normal
    /// load.
    std::size_t friction = 0;
    std::size_t end = 0;
};

struct Rows {
    /// The simulated masses come first.
    std::vector<Mass> masses;
    std::size_t simulated_count = 0;
    std::vector<Row> rows;
    std::vector<Block> blocks;

    [[nodiscard]] std::span<Row> of(const Block& block) {
        return std::span{rows}.subspan(block.first, block.end - block.first);
    }
};

}  // namespace troupe::physics
