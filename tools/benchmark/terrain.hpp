#pragma once

#include "temporary_file.hpp"

#include <fmt/core.h>

#include <cmath>

namespace troupe::benchmark {

/// The number of squares along one side of a terrain that has about ten triangles for each actor.
inline std::size_t terrain_side(std::size_t actors) {
    return static_cast<std::size_t>(std::sqrt(5.0 * static_cast<double>(actors)));
}

inline std::size_t terrain_triangles(std::size_t actors) {
    return 2 * terrain_side(actors) * terrain_side(actors);
}

/// Hills as an OBJ file: one mesh, with normals and texture coordinates.
inline TemporaryFile terrain(std::size_t actors) {
    const std::size_t points = terrain_side(actors) + 1;
    const auto write = [points](std::ostream& out) {
        for (std::size_t index = 0; index < points * points; ++index) {
            const double x = std::fmod(index, points) / 10;
            const double z =
                std::floor(static_cast<double>(index) / static_cast<double>(points)) / 10;
            const double slope = std::cos(x + z);
            const double up = 1 / std::hypot(slope, 1, slope);
            out << fmt::format("v {:f} {:f} {:f}\nvn {:.4f} {:.4f} {:.4f}\nvt {:f} {:f}\n", x,
                               2 + std::sin(x + z), z, -slope * up, up, -slope * up, x / 8, z / 8);
        }
        for (std::size_t corner = 1; corner + points < points * points; ++corner) {
            if (corner % points != 0) {
                out << fmt::format(
                    "f {0}/{0}/{0} {2}/{2}/{2} {1}/{1}/{1}\n"
                    "f {1}/{1}/{1} {2}/{2}/{2} {3}/{3}/{3}\n",
                    corner, corner + 1, corner + points, corner + points + 1);
            }
        }
    };
    return TemporaryFile{write, ".obj"};
}

}  // namespace troupe::benchmark
