#include "joints/joint_rules.hpp"

#include <algorithm>
#include <array>

namespace troupe::physics {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// In metres or radians. The default range locks the axis.
struct Range {
    float least = 0;
    float most = 0;
};
using Ranges = std::array<Range, 3>;

constexpr Range unlimited{-endless, endless};

Range range_of(const JointSettings& settings) {
    const float most = settings.max.value_or(endless);
    return {std::min(settings.min.value_or(-endless), most), most};
}

Range in_radians(Range degrees) {
    return degrees.most - degrees.least >= 360
               ? unlimited
               : Range{glm::radians(degrees.least), glm::radians(degrees.most)};
}

Ranges custom_ranges(glm::vec3 least, glm::vec3 most) {
    Ranges ranges;
    for (int axis = 0; axis < 3; ++axis) {
        ranges.at(axis) = least[axis] > most[axis] ? unlimited : Range{least[axis], most[axis]};
    }
    return ranges;
}

btVector3 local_axis(const JointSettings& settings) {
    return settings.kind == JointKind::custom ? unit_axis(settings) : btVector3{1, 0, 0};
}

class Rules {
public:
    Rules(const JointSettings& settings, const JointFrames& frames, Constraint& constraint,
          float dt)
        : settings_{settings}, frames_{frames}, constraint_{constraint}, dt_{dt} {}

    void travel(const Ranges& ranges) {
        const btVector3 at = frames_.other.invXform(frames_.own.getOrigin());
        for (int axis = 0; axis < 3; ++axis) {
            const DegreeOfFreedom freedom{frames_.other.getBasis().getColumn(axis),
                                          frames_.own.getOrigin()};
            const Range range = ranges.at(axis);
            if (axis == 0 && settings_.kind == JointKind::slider) {
                motor(freedom, settings_.motor_target.value_or(0) - at[axis], 1);
            }
            if (range.least != range.most) {
                pull(freedom, at[axis]);
            }
            constraint_.limit(freedom, at[axis], range.least, range.most, dt_);
        }
    }

    /// Euler angles are singular when the middle one is a right angle, so an axis with a narrow
    /// range goes in the middle.
    void turn(const Ranges& ranges) {
        const auto reach = [&ranges](int axis) {
            return std::max(-ranges.at(axis).least, ranges.at(axis).most);
        };
        const int middle =
            reach(1) < SIMD_HALF_PI - 0.01F ? 1 : std::ranges::min({1, 0, 2}, {}, reach);
        if (reach(middle) == endless) {
            turn_freely();
            return;
        }
        const int inner = (middle + 2) % 3;
        const int outer = (middle + 1) % 3;
        const btMatrix3x3 m = frames_.other.getBasis().transposeTimes(frames_.own.getBasis());
        const btVector3 x = frames_.own.getBasis().getColumn(inner);
        const btVector3 z = frames_.other.getBasis().getColumn(outer);
        const btVector3 y = z.cross(x).safeNormalize();
        turn(y.cross(z), std::atan2(m[outer][middle], m[outer][outer]), ranges.at(inner));
        turn(y, btAsin(-m[outer][inner]), ranges.at(middle));
        turn(x.cross(y), std::atan2(m[middle][inner], m[inner][inner]), ranges.at(outer));
    }

    void hinge(float degrees) {
        const btVector3 axis = frames_.other.getBasis().getColumn(0);
        const btVector3 askew = axis.cross(frames_.own.getBasis().getColumn(0));
        const auto to = [degrees](float angle) { return glm::radians(angle - degrees); };
        const Range range = range_of(settings_);
        motor({axis}, to(settings_.motor_target.value_or(0)), glm::radians(1.0F));
        twist({axis}, glm::radians(degrees));
        constraint_.limit({axis}, 0, to(range.least), to(range.most), dt_);
        for (const int side : {1, 2}) {
            const btVector3 about = frames_.other.getBasis().getColumn(side);
            constraint_.limit({about}, askew.dot(about), 0, 0, dt_);
        }
        constraint_.follow_curve(frames_.own.getOrigin(), axis, dt_);
    }

    void turn_freely() {
        btQuaternion turned = frames_.own.getRotation() * frames_.other.getRotation().inverse();
        turned = turned.w() < 0 ? -turned : turned;
        btVector3 angles{turned.x(), turned.y(), turned.z()};
        const float angle = 2 * std::atan2(angles.length(), turned.w());
        angles = angles.safeNormalize() * angle;
        for (int axis = 0; axis < 3; ++axis) {
            const btVector3 about = frames_.other.getBasis().getColumn(axis);
            twist({about}, angles.dot(about));
        }
    }

    void swing(float most) {
        const btVector3 from = frames_.other.getBasis().getColumn(0);
        const btVector3 to = frames_.own.getBasis().getColumn(0);
        if (const btVector3 about = from.cross(to); !about.fuzzyZero()) {
            constraint_.limit({about.normalized()}, std::atan2(about.length(), from.dot(to)),
                              -endless, most, dt_);
        }
    }

    void stretch(float length) {
        btVector3 direction = frames_.own.getOrigin() - frames_.other.getOrigin();
        const float at = direction.length();
        const DegreeOfFreedom freedom{direction.safeNormalize(), frames_.own.getOrigin()};
        const Range range = range_of(settings_);
        pull(freedom, at - length);
        constraint_.limit(freedom, at, range.least, range.most, dt_);
    }

private:
    void turn(const btVector3& about, float at, Range range) {
        if (std::isfinite(range.least)) {
            const float middle = (range.least + range.most) / 2;
            at = middle + btNormalizeAngle(at - middle);
        }
        if (range.least != range.most) {
            twist({about}, at);
        }
        constraint_.limit({about}, at, range.least, range.most, dt_);
    }

    void motor(const DegreeOfFreedom& freedom, float to_target, float unit) {
        if (settings_.motor_force == 0) {
            return;
        }
        float speed = settings_.motor_speed * unit;
        if (settings_.motor_target) {
            speed = std::clamp(to_target / (2 * dt_), -std::abs(speed), std::abs(speed));
        }
        constraint_.drive(freedom, speed, settings_.motor_force * dt_);
        // A slow motor would otherwise fall asleep.
        if (std::abs(speed) > 1e-3F) {
            constraint_.wake();
        }
    }

    void pull(const DegreeOfFreedom& freedom, float by) {
        constraint_.push(
            freedom, constraint_.spring(freedom, by, settings_.stiffness, settings_.damping, dt_));
    }

    void twist(const DegreeOfFreedom& freedom, float by) {
        constraint_.push(freedom, constraint_.spring(freedom, by, settings_.angular_stiffness,
                                                     settings_.angular_damping, dt_));
    }

    const JointSettings& settings_;
    const JointFrames& frames_;
    Constraint& constraint_;
    float dt_;
};

}  // namespace

btVector3 unit_axis(const JointSettings& settings) {
    return to_bullet(glm::vec3{glm::normalize(glm::dvec3{settings.axis})});
}

std::optional<Contradiction> contradiction_in(const JointSettings& settings) {
    const JointKind kind = settings.kind;
    const bool has_motor = kind == JointKind::hinge || kind == JointKind::slider;
    const Range range = range_of(settings);
    const glm::vec3 spans = settings.max_angles - settings.min_angles;
    if ((has_motor || kind == JointKind::spring) && settings.min > range.most) {
        return Contradiction{"min", R"(a Joint's "min" must not be above its "max")"};
    }
    if (kind == JointKind::ball && settings.max && (range.most < 0 || range.most > 180)) {
        return Contradiction{"max", "a ball joint swings from 0 to 180 degrees"};
    }
    if (kind == JointKind::spring && range.most < 0) {
        return Contradiction{"max", "a spring's length cannot be below 0"};
    }
    if (kind == JointKind::custom && std::max({spans.x, spans.y, spans.z}) > 360) {
        return Contradiction{"max_angles",
                             "a custom joint's limits cannot be more than a turn "
                             "apart; a hinge has limits of any number of turns"};
    }
    if (settings.motor_force == 0) {
        return std::nullopt;
    }
    if (!has_motor) {
        return Contradiction{"motor_force", "only a hinge or a slider has a motor"};
    }
    if (const auto target = settings.motor_target;
        target && (*target < range.least || *target > range.most)) {
        return Contradiction{"motor_target",
                             R"(a Joint's "motor_target" must be within its limits)"};
    }
    if (settings.motor_target && settings.motor_speed == 0) {
        return Contradiction{"motor_target",
                             R"(a motor needs a "motor_speed" to get to its "motor_target")"};
    }
    if (std::abs(settings.motor_speed) >
        (kind == JointKind::hinge ? glm::degrees(top_speed) : top_speed)) {
        return Contradiction{"motor_speed",
                             "a motor cannot go faster than 10,000 radians, or "
                             "metres, per second"};
    }
    return std::nullopt;
}

float angle_of(const JointSettings& settings, const JointFrames& frames, double near) {
    const btQuaternion turned = frames.other.getRotation().inverse() * frames.own.getRotation();
    const float along = local_axis(settings).dot({turned.x(), turned.y(), turned.z()});
    const double angle = glm::degrees(btNormalizeAngle(2 * std::atan2(along, turned.w())));
    const bool counts_turns = settings.kind == JointKind::hinge && std::isfinite(near);
    return static_cast<float>(counts_turns ? angle + (360 * std::round((near - angle) / 360))
                                           : angle);
}

float travel_of(const JointSettings& settings, const JointFrames& frames) {
    const btVector3 at = frames.other.invXform(frames.own.getOrigin());
    return settings.kind == JointKind::spring ? at.length() : at.dot(local_axis(settings));
}

void apply_rules(const JointSettings& settings, const JointFrames& frames, float length,
                 float angle, Constraint& constraint, float dt) {
    Rules rules{settings, frames, constraint, dt};
    Ranges travel{};
    Ranges angles{};
    switch (settings.kind) {
    case JointKind::fixed:
        break;
    case JointKind::hinge:
        rules.hinge(angle);
        rules.travel(travel);
        return;
    case JointKind::slider:
        travel[0] = range_of(settings);
        break;
    case JointKind::ball:
        angles.fill(unlimited);
        if (settings.max) {
            rules.swing(glm::radians(std::max(*settings.max, 0.0F)));
        }
        break;
    case JointKind::spring:
        rules.turn_freely();
        rules.stretch(length);
        return;
    case JointKind::custom:
        travel = custom_ranges(settings.min_travel, settings.max_travel);
        angles = custom_ranges(settings.min_angles, settings.max_angles);
        std::ranges::transform(angles, angles.begin(), in_radians);
        break;
    }
    rules.turn(angles);
    rules.travel(travel);
}

}  // namespace troupe::physics
