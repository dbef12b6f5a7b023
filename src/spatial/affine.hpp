#pragma once

#include <troupe/ext/transform_node.hpp>

#include <array>
#include <bit>

namespace troupe::spatial {

/// The top three rows of a matrix whose last is (0, 0, 0, 1).
struct Affine {
    std::array<Float4, 3> rows{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}};
};

struct LocalPose {
    Float4 position{};
    Float4 rotation{0, 0, 0, 1};
    Float4 scale{1, 1, 1, 0};
};

// The SIMD kernel does the same multiplications and additions as `to_affine` and `operator*`, in
// the same order, and the build never fuses them. The results are therefore bit-identical on every
// processor.

inline Affine to_affine(Float4 position, Float4 q, Float4 scale) {
    const Float4 twice = q + q;
    const Float4 square = twice * q;
    const Float4 spin = twice * q[3];
    const float xy = twice[0] * q[1];
    const float xz = twice[0] * q[2];
    const float yz = twice[1] * q[2];
    const Float4 factors{scale[0], scale[1], scale[2], 1};
    return {
        {Float4{1 - (square[1] + square[2]), xy - spin[2], xz + spin[1], position[0]} * factors,
         Float4{xy + spin[2], 1 - (square[0] + square[2]), yz - spin[0], position[1]} * factors,
         Float4{xz - spin[1], yz + spin[0], 1 - (square[0] + square[1]), position[2]} * factors}};
}

inline Affine operator*(const Affine& parent, const Affine& local) {
    const auto row = [&local](const Float4& p) {
        return (p[0] * local.rows[0] + p[1] * local.rows[1]) +
               (p[2] * local.rows[2] + Float4{0, 0, 0, p[3]});
    };
    return {{row(parent.rows[0]), row(parent.rows[1]), row(parent.rows[2])}};
}

inline glm::mat4 to_matrix(const Affine& affine) {
    const auto& [x, y, z] = affine.rows;
    // Whole columns are stored, since a wide read of floats that were just stored singly stalls.
    return std::bit_cast<glm::mat4>(
        std::array{Float4{x[0], y[0], z[0], 0}, Float4{x[1], y[1], z[1], 0},
                   Float4{x[2], y[2], z[2], 0}, Float4{x[3], y[3], z[3], 1}});
}

}  // namespace troupe::spatial
