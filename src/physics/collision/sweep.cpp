#include "collision/sweep.hpp"

namespace troupe::physics {
namespace {

constexpr int most_advances = 24;
/// A rotation is sampled at this interval, in radians, since the gap along an axis may close and
/// open again.
constexpr double slice_angle = 0.25;
constexpr double most_slices = 24;

/// The core's greatest distance from its centre of rotation. It is 0 for a centred sphere.
double turning_radius_of(const MovingPart& moving) {
    return moving.motion.turn == Vec{0}
               ? 0
               : glm::length(moving.part.pose.position) + moving.part.core_radius();
}

double angle_of(const MovingPart& moving) {
    return turning_radius_of(moving) > 0 ? glm::length(moving.motion.turn) : 0;
}

double stride_by_turning(const MovingPart& moving) {
    return turning_radius_of(moving) * std::min(glm::length(moving.motion.turn), 2.0);
}

/// A time, and by how much the gap along the axis is then wider than the target.
struct Sample {
    double time = 0;
    double spare = 0;
};

/// Finds the root between a positive sample and one that is not, by alternating false position and
/// bisection.
double find_root(Sample open, Sample closed, double tolerance, const auto& sample) {
    constexpr int most_tries = 48;
    for (int count = 0; count < most_tries; ++count) {
        const double share = count % 2 == 0 ? open.spare / (open.spare - closed.spare) : 0.5;
        const Sample middle = sample(std::lerp(open.time, closed.time, share));
        if (std::abs(middle.spare) <= tolerance) {
            return middle.time;
        }
        (middle.spare > 0 ? open : closed) = middle;
    }
    return open.time;
}

}  // namespace

Bounds MovingPart::bounds() const {
    return at(0).bounds().widened(Vec{stride_by_turning(*this)}).along(motion.travel);
}

double most_closing(const MovingPart& a, const MovingPart& b) {
    return glm::distance(a.motion.travel, b.motion.travel) + stride_by_turning(a) +
           stride_by_turning(b);
}

Approach approach(const MovingPart& a, const MovingPart& b, const Separation& start, double target,
                  double tolerance) {
    Approach now{.separation = start};
    if (start.gap - most_closing(a, b) > target) {
        return now;
    }
    const double slices =
        std::clamp(std::ceil((angle_of(a) + angle_of(b)) / slice_angle), 1.0, most_slices);
    const auto sample = [&](double time) {
        return Sample{time, gap_along(a.at(time), b.at(time), now.separation.normal) - target};
    };
    for (int count = 0; count < most_advances && now.separation.gap > target + tolerance; ++count) {
        Sample open{now.time, now.separation.gap - target};
        Sample next = open;
        while (next.spare > 0 && next.time < 1) {
            open = next;
            next = sample(std::min(open.time + (1 / slices), 1.0));
        }
        if (next.spare > 0) {
            return now;
        }
        now.time = find_root(open, next, tolerance / 2, sample);
        now.separation = separation(a.at(now.time), b.at(now.time));
    }
    now.arrives = true;
    return now;
}

}  // namespace troupe::physics
