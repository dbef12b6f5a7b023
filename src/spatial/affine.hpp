#pragma once

#include <troupe/spatial/detail/placement.hpp>

namespace troupe::detail {

/// Every processor does the same multiplications and additions in the same order, four at a time,
/// and the build never fuses them. So the bits are the same everywhere.
inline Affine operator*(const Affine& parent, const Affine& local) {
    const auto row = [&local](const Row& p) {
        return (p[0] * local.rows[0] + p[1] * local.rows[1]) +
               (p[2] * local.rows[2] + Row{0, 0, 0, p[3]});
    };
    return {{row(parent.rows[0]), row(parent.rows[1]), row(parent.rows[2])}};
}

inline glm::mat4 to_matrix(const Affine& affine) {
    const auto& [x, y, z] = affine.rows;
    return {x[0], y[0], z[0], 0, x[1], y[1], z[1], 0, x[2], y[2], z[2], 0, x[3], y[3], z[3], 1};
}

}  // namespace troupe::detail
