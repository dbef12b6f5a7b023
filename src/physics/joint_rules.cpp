#include "joint_rules.hpp"

#include <algorithm>
#include <array>

namespace troupe::physics {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// In metres or radians. As it is made, it locks.
struct Range {
    float least = 0;
    float most = 0;
};
using Ranges = std::array<Range, 3>;

constexpr Range unlimited{-endless, endless};

Range range_of(const JointSettings& settings, float widest) {
    const float most = std::clamp(settings.max.value_or(widest), -widest, widest);
    return {std::clamp(settings.min.value_or(-widest), -widest, most), most};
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
    Rules(const JointSettings& settings, const JointFrames& frames, Tie& tie, float dt)
        : settings_{settings}, frames_{frames}, tie_{tie}, dt_{dt} {}

    void travel(const Ranges& ranges) {
        const btVector3 at = frames_.other.invXform(frames_.own.getOrigin());
        for (int axis = 0; axis < 3; ++axis) {
            const Freedom freedom{frames_.other.getBasis().getColumn(axis),
                                  frames_.own.getOrigin()};
            const Range range = ranges.at(axis);
            if (axis == 0 && settings_.kind == JointKind::slider) {
                motor(freedom, settings_.motor_target.value_or(0) - at[axis], 1);
            }
            if (range.least != range.most) {
                pull(freedom, at[axis]);
            }
            tie_.limit(freedom, at[axis], range.least, range.most, dt_);
        }
    }

    /// Three angles have no meaning where the middle one is a right angle, so it is a narrow one.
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
        turn(inner, y.cross(z), std::atan2(m[outer][middle], m[outer][outer]), ranges.at(inner));
        turn(middle, y, btAsin(-m[outer][inner]), ranges.at(middle));
        turn(outer, x.cross(y), std::atan2(m[middle][inner], m[inner][inner]), ranges.at(outer));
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
            tie_.limit({about.normalized()}, std::atan2(about.length(), from.dot(to)), -endless,
                       most, dt_);
        }
    }

    void stretch(float length) {
        btVector3 way = frames_.own.getOrigin() - frames_.other.getOrigin();
        const float at = way.length();
        const Freedom freedom{way.safeNormalize(), frames_.own.getOrigin()};
        const Range range = range_of(settings_, endless);
        pull(freedom, at - length);
        tie_.limit(freedom, at, range.least, range.most, dt_);
    }

private:
    void turn(int axis, const btVector3& about, float at, Range range) {
        if (std::isfinite(range.least)) {
            const float middle = (range.least + range.most) / 2;
            at = middle + btNormalizeAngle(at - middle);
        }
        if (axis == 0 && settings_.kind == JointKind::hinge) {
            const float way = glm::radians(settings_.motor_target.value_or(0)) - at;
            motor({about}, std::isfinite(range.least) ? way : btNormalizeAngle(way),
                  glm::radians(1.0F));
        }
        if (range.least != range.most) {
            twist({about}, at);
        }
        tie_.limit({about}, at, range.least, range.most, dt_);
    }

    void motor(const Freedom& freedom, float to_target, float unit) {
        if (settings_.motor_force == 0) {
            return;
        }
        float speed = settings_.motor_speed * unit;
        if (settings_.motor_target) {
            speed = std::clamp(to_target / (2 * dt_), -std::abs(speed), std::abs(speed));
        }
        tie_.drive(freedom, speed, settings_.motor_force * dt_);
        // A slow motor would otherwise fall asleep.
        if (std::abs(speed) > 1e-3F) {
            tie_.wake();
        }
    }

    void pull(const Freedom& freedom, float by) {
        tie_.push(freedom, tie_.spring(freedom, by, settings_.stiffness, settings_.damping, dt_));
    }

    void twist(const Freedom& freedom, float by) {
        tie_.push(freedom, tie_.spring(freedom, by, settings_.angular_stiffness,
                                       settings_.angular_damping, dt_));
    }

    const JointSettings& settings_;
    const JointFrames& frames_;
    Tie& tie_;
    float dt_;
};

}  // namespace

btVector3 unit_axis(const JointSettings& settings) {
    return to_bullet(glm::vec3{glm::normalize(glm::dvec3{settings.axis})});
}

float angle_of(const JointSettings& settings, const JointFrames& frames) {
    const btQuaternion turned = frames.other.getRotation().inverse() * frames.own.getRotation();
    const float along = local_axis(settings).dot({turned.x(), turned.y(), turned.z()});
    return glm::degrees(btNormalizeAngle(2 * std::atan2(along, turned.w())));
}

float travel_of(const JointSettings& settings, const JointFrames& frames) {
    const btVector3 at = frames.other.invXform(frames.own.getOrigin());
    return settings.kind == JointKind::spring ? at.length() : at.dot(local_axis(settings));
}

void apply_rules(const JointSettings& settings, const JointFrames& frames, float length, Tie& tie,
                 float dt) {
    Rules rules{settings, frames, tie, dt};
    Ranges travel{};
    Ranges angles{};
    switch (settings.kind) {
    case JointKind::fixed:
        break;
    case JointKind::hinge:
        angles[0] = in_radians(range_of(settings, 180));
        break;
    case JointKind::slider:
        travel[0] = range_of(settings, endless);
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
