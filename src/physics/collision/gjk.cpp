#include "collision/gjk.hpp"

#include <utility>

namespace troupe::physics {
namespace {

/// Flat shapes need about five iterations, and curved shapes about twenty.
constexpr int most_iterations = 64;
/// The relative error that is allowed in the distance.
constexpr double accuracy = 1e-9;
/// A squared distance, in square metres. Below it, the direction is only rounding error.
constexpr double touching = 1e-20;

/// A point of the Minkowski difference `a - b`, and the point of `b` that produced it.
struct SimplexVertex {
    Vec difference{0};
    Vec on_b{0};
};

/// Up to four vertices, with the newest first.
using Simplex = std::array<SimplexVertex, 4>;

/// The point of a simplex that is nearest to the origin, and its barycentric coordinates.
struct Nearest {
    Vec point{0};
    glm::dvec4 shares{1, 0, 0, 0};
};

// The nearest point always depends on the newest vertex. The next three functions are written so
// that a degenerate simplex, which gives NaN, falls back on its edges or faces.

Nearest on_edge(const Simplex& simplex, int other) {
    const Vec& a = simplex[0].difference;
    const Vec ab = simplex[other].difference - a;
    const double inverse = 1 / squared(ab);
    const double share = -glm::dot(a, ab) * inverse;
    Nearest found{a};
    if (share > 0) {
        found.shares[other] = std::min(share, 1.0);
        found.shares[0] -= found.shares[other];
        found.point += ab * found.shares[other];
        // Remove the rounding error along the edge, which on a long edge would tilt the normal.
        found.point -= ab * (share < 1 ? glm::dot(found.point, ab) * inverse : 0);
    }
    return found;
}

void keep_nearer(Nearest& best, const Nearest& other) {
    if (squared(other.point) < squared(best.point)) {
        best = other;
    }
}

Nearest on_triangle(const Simplex& simplex, int second, int third) {
    const Vec& a = simplex[0].difference;
    const Vec ab = simplex[second].difference - a;
    const Vec ac = simplex[third].difference - a;
    const Vec normal = glm::cross(ab, ac);
    const Vec scaled = normal * (1 / squared(normal));
    const double of_b = glm::dot(glm::cross(ac, a), scaled);
    const double of_c = glm::dot(glm::cross(a, ab), scaled);
    if (of_b >= 0 && of_c >= 0 && of_b + of_c <= 1) {
        Nearest found{scaled * glm::dot(normal, a), {1 - of_b - of_c, 0, 0, 0}};
        found.shares[second] = of_b;
        found.shares[third] = of_c;
        return found;
    }
    Nearest best = on_edge(simplex, second);
    keep_nearer(best, on_edge(simplex, third));
    return best;
}

Nearest in_tetrahedron(const Simplex& simplex) {
    const Vec& a = simplex[0].difference;
    const Vec shares = glm::inverse(glm::dmat3{simplex[1].difference - a, simplex[2].difference - a,
                                               simplex[3].difference - a}) *
                       -a;
    const bool is_sound = shares.x + shares.y + shares.z <= 1;
    if (is_sound && std::min({shares.x, shares.y, shares.z}) >= 0) {
        return {};
    }
    Nearest best{a};
    for (int left_out = 0; left_out < 3; ++left_out) {
        if (!is_sound || shares[left_out] < 0) {
            keep_nearer(best,
                        on_triangle(simplex, 1 + ((left_out + 1) % 3), 1 + ((left_out + 2) % 3)));
        }
    }
    return best;
}

/// Returns the nearest point, and drops the vertices that do not contribute to it.
SimplexVertex reduce(Simplex& simplex, int& count) {
    const Nearest nearest = count == 1   ? Nearest{simplex[0].difference}
                            : count == 2 ? on_edge(simplex, 1)
                            : count == 3 ? on_triangle(simplex, 1, 2)
                                         : in_tetrahedron(simplex);
    SimplexVertex found{.difference = nearest.point};
    const int before = std::exchange(count, 0);
    for (int index = 0; index < before; ++index) {
        if (nearest.shares[index] > 0) {
            found.on_b += simplex[index].on_b * nearest.shares[index];
            simplex[count++] = simplex[index];
        }
    }
    return found;
}

}  // namespace

std::optional<Closest> closest(const Convex& a, const Vec& shift, const Convex& b,
                               const Vec& guess) {
    Simplex simplex;
    int vertex_count = 0;
    SimplexVertex best{.difference = guess};
    double least = infinity;
    bool are_apart = false;
    for (int count = 0; count < most_iterations; ++count) {
        const Vec on_b = b.support(best.difference);
        const SimplexVertex next{a.support(-best.difference) + shift - on_b, on_b};
        const double bound = glm::dot(next.difference, best.difference);
        are_apart = are_apart || bound > 0;
        if (bound >= least * (1 - accuracy)) {
            break;
        }
        simplex.at(vertex_count++) = simplex[0];
        simplex[0] = next;
        const SimplexVertex nearest = reduce(simplex, vertex_count);
        const double now = squared(nearest.difference);
        if (now < touching || !(now < least)) {
            break;
        }
        least = now;
        best = nearest;
    }
    if (!are_apart || least == infinity) {
        return std::nullopt;
    }
    return Closest{best.difference / std::sqrt(least), best.on_b};
}

}  // namespace troupe::physics
