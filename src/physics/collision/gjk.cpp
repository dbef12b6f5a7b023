#include "gjk.hpp"

namespace troupe::physics {
namespace {

/// Flat shapes need about five, and curved ones twenty.
constexpr int most_iterations = 64;
/// The share of the distance by which the answer may be off.
constexpr double accuracy = 1e-10;
/// In square metres. Nearer than this, the direction is rounding.
constexpr double touching = 1e-20;

/// A point of `a` less one of `b`, and the latter.
struct Corner {
    Vec difference{0};
    Vec on_b{0};
};

/// Up to four corners, and the point between them that is nearest to the origin.
struct Simplex {
    std::array<Corner, 4> corners{};
    std::size_t count = 0;
    Corner nearest{};
};

/// Finds the nearest point of the line, plane or space through the corners. Gives each corner's
/// share in it, which is negative if the point is beyond the others, or NaN if they are degenerate.
std::array<double, 4> project(Simplex& simplex) {
    const Vec& a = simplex.corners[0].difference;
    const Vec ab = simplex.corners[1].difference - a;
    const Vec ac = simplex.corners[2].difference - a;
    Vec shares{0};
    Vec& point = simplex.nearest.difference;
    if (simplex.count == 1) {
        point = a;
    } else if (simplex.count == 2) {
        shares.x = -glm::dot(a, ab) / squared(ab);
        point = a + (ab * shares.x);
        // What rounding has left along a long edge would tilt the normal.
        point -= ab * (glm::dot(point, ab) / squared(ab));
    } else if (simplex.count == 3) {
        const Vec normal = glm::cross(ab, ac);
        const Vec scaled = normal / squared(normal);
        shares = {glm::dot(glm::cross(ac, a), scaled), glm::dot(glm::cross(a, ab), scaled), 0};
        point = scaled * glm::dot(normal, a);
    } else {
        shares = glm::inverse(glm::dmat3{ab, ac, simplex.corners[3].difference - a}) * -a;
        point = Vec{0};
    }
    return {1 - shares.x - shares.y - shares.z, shares.x, shares.y, shares.z};
}

/// Keeps the corners that the nearest point needs. The first is the newest, and is always one.
void reduce(Simplex& simplex) {
    const std::array<double, 4> shares = project(simplex);
    const bool is_degenerate = !std::isfinite(shares[0]);
    std::optional<Simplex> best;
    for (std::size_t dropped = 1; dropped < simplex.count; ++dropped) {
        if (is_degenerate || shares[0] < 0 || shares[dropped] < 0) {
            Simplex rest = simplex;
            rest.corners[dropped] = rest.corners[--rest.count];
            reduce(rest);
            if (!best || squared(rest.nearest.difference) < squared(best->nearest.difference)) {
                best = rest;
            }
        }
    }
    if (best) {
        simplex = *best;
        return;
    }
    simplex.nearest.on_b = Vec{0};
    for (std::size_t index = 0; index < simplex.count; ++index) {
        simplex.nearest.on_b += simplex.corners[index].on_b * shares[index];
    }
}

}  // namespace

std::optional<Closest> closest(const Convex& a, const Vec& shift, const Convex& b,
                               const Vec& guess) {
    Simplex simplex;
    Corner best{.difference = guess};
    double least = infinity;
    bool are_apart = false;
    for (int count = 0; count < most_iterations; ++count) {
        const Vec on_b = b.support(best.difference);
        const Corner next{a.support(-best.difference) + shift - on_b, on_b};
        const double bound = glm::dot(next.difference, best.difference);
        are_apart = are_apart || bound > 0;
        if (bound >= least * (1 - accuracy)) {
            break;
        }
        simplex.corners[simplex.count++] = simplex.corners[0];
        simplex.corners[0] = next;
        reduce(simplex);
        const double now = squared(simplex.nearest.difference);
        if (now < touching || !(now < least)) {
            break;
        }
        least = now;
        best = simplex.nearest;
    }
    if (!are_apart || least == infinity) {
        return std::nullopt;
    }
    return Closest{best.difference / std::sqrt(least), best.on_b};
}

}  // namespace troupe::physics
