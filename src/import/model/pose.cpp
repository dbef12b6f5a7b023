#include "model/pose.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::import {
namespace {

/// Files hold floats, so a smaller fraction than this is rounding error.
constexpr double rounding = 1e-5;

/// The normalised part of `vector` that is perpendicular to `axes`, or zero if there is none.
glm::dvec3 new_axis(const glm::dvec3& vector, const glm::dmat3& axes) {
    const glm::dvec3 rest = vector - axes * (vector * axes);
    return glm::length(rest) > rounding * glm::length(vector) ? glm::normalize(rest)
                                                              : glm::dvec3{0};
}

/// Gram-Schmidt, with axes made up for the columns that add no direction.
glm::dmat3 rotation_of(const glm::dmat3& linear) {
    const glm::dmat3 identity{1};
    glm::dmat3 axes{0};
    for (int i = 0; i < 3; ++i) {
        axes[i] = new_axis(linear[i], axes);
    }
    for (int i = 0; i < 3; ++i) {
        for (int tried = 0; tried < 3 && axes[i] == glm::dvec3{0}; ++tried) {
            axes[i] = new_axis(identity[(i + tried) % 3], axes);
        }
    }
    if (glm::determinant(axes) < 0) {
        const int mirrored = std::ranges::min({0, 1, 2}, {}, [&](int i) { return axes[i][i]; });
        axes[mirrored] *= -1;
    }
    return axes;
}

}  // namespace

Pose decompose(const glm::dmat4& matrix) {
    const glm::dmat3 linear{matrix};
    const glm::dmat3 rotation = rotation_of(linear);
    const glm::dmat3 stretch = glm::transpose(rotation) * linear;

    Pose pose{.position = matrix[3], .rotation = glm::quat_cast(rotation)};
    for (int row = 0; row < 3; ++row) {
        const auto counts = [&](int column) {
            return std::abs(stretch[column][row]) > rounding * glm::length(linear[column]);
        };
        pose.scale[row] = counts(row) ? static_cast<float>(stretch[row][row]) : 0;
        for (int column = row + 1; column < 3; ++column) {
            if (counts(row) && counts(column)) {
                pose.shear[column][row] =
                    static_cast<float>(stretch[column][row] / stretch[row][row]);
            }
        }
    }
    return pose;
}

}  // namespace troupe::import
