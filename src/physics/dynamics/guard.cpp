#include "dynamics/guard.hpp"

#include "dynamics/pairs.hpp"

namespace troupe::physics {
namespace {

/// The depth stops short of the part's centre, so that the part is always pushed out the way it
/// came in.
double depth_allowed(double inner_radius) {
    constexpr double deepest = 0.1;
    return std::min(inner_radius / 2, deepest);
}

/// The share of the step for which the body may move.
double time_allowed(const Collider& body, const Collider& obstacle) {
    double first = 1;
    each_pair_of_parts(body, obstacle, 0, [&](const MovingPart& a, const MovingPart& b) {
        const double allowed = depth_allowed(a.part.inner_radius());
        const double reach = most_closing(a, b) - allowed;
        const Separation start = separation(a.at(0), b.at(0), reach);
        if (start.gap > reach) {
            return;
        }
        // A part that is already too deep, as when it was placed there, may slide or come out.
        const double tolerance = allowed / 2000;
        const Approach found =
            approach(a, b, start, std::min(-allowed, start.gap - (2 * tolerance)), tolerance);
        if (found.arrives && found.time < first &&
            b.at(found.time).is_exposed(found.separation.normal)) {
            first = found.time;
        }
    });
    return first;
}

}  // namespace

bool is_slow(const Collider& body) {
    return glm::length(body.motion.travel) +
               (glm::length(body.motion.turn) * body.solid->outer_radius()) <
           depth_allowed(body.solid->inner_radius()) / 4;
}

double share_before_impact(Collider& body, const Motion& motion,
                           std::span<Collider* const> obstacles) {
    // An obstacle's motion is that of its last step, which a loaded world does not have.
    const Motion own = std::exchange(body.motion, motion);
    double first = 1;
    for (Collider* obstacle : obstacles) {
        const Motion last = std::exchange(obstacle->motion, Motion{obstacle->pose()});
        first = std::min(first, time_allowed(body, *obstacle));
        obstacle->motion = last;
    }
    body.motion = own;
    return first;
}

void guard_motion(Collider& body, std::span<Collider* const> obstacles) {
    // Moving obstacles go first, so that they cannot carry the body through still ones.
    for (const bool moves : {true, false}) {
        double first = 1;
        const Collider* struck = nullptr;
        for (const Collider* obstacle : obstacles) {
            const double time =
                obstacle->motion.is_still() == moves ? 1 : time_allowed(body, *obstacle);
            if (time < first) {
                first = time;
                struck = obstacle;
            }
        }
        if (struck != nullptr) {
            const Pose stopped = body.motion.at(first);
            const Motion& carrier = struck->motion;
            body.motion = Motion::between(
                body.motion.start,
                moves ? carrier.at(1) * (carrier.at(first).inverse() * stopped) : stopped);
        }
    }
}

}  // namespace troupe::physics
