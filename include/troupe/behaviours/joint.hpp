#pragma once

#include <troupe/behaviours/body.hpp>
#include <troupe/core/compiler.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe {

namespace physics {

class Joints;

/// Where a joint is attached to each end, in that end's unscaled frame.
struct TROUPE_API JointRest {
    Actor body{};
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    Actor other{};
    /// The far end is the world. A null `other` cannot mean this, because a save holds a dead actor
    /// as null.
    bool to_world = false;
    glm::vec3 other_position{0};
    glm::quat other_rotation{1, 0, 0, 0};
    float length = 0;
    /// The last pose of `other`. The joint holds on to that pose while `other` is away.
    glm::vec3 last_position{0};
    glm::quat last_rotation{1, 0, 0, 0};
    /// The joint's frame on each end after the last step. A change wakes the ends.
    Stance own_end{};
    Stance other_end{};
    /// The impulses of the joint's rows in the last step, which warm-start the next step.
    std::vector<float> impulses{};

    static void describe(StructType<JointRest>& type);
};

}  // namespace physics

enum class JointKind : std::uint8_t {
    fixed,
    hinge,   ///< Turns about `axis`.
    slider,  ///< Travels along `axis`.
    ball,    ///< Turns every way.
    spring,  ///< Pulls its anchor toward `length` from the other's, and is otherwise free.
    custom,  ///< Travels along and turns about each of the actor's axes, within limits.
};

/// Angles are in degrees and travel is in metres, measured from the pose in which the two ends were
/// joined. They describe the body's pose relative to the other end.
struct JointSettings {
    JointKind kind = JointKind::fixed;
    /// A body, a part of a body, or any other actor, which the joint then cannot move. Null means
    /// the world.
    Actor other{};
    /// In the actor's space.
    glm::vec3 axis{0, 1, 0};
    /// Whether the two ends collide with each other.
    bool collide = false;

    /// The limits of a hinge's angle (any number of turns), a slider's travel or a spring's length.
    /// For a ball, `max` is how far `axis` may swing.
    std::optional<float> min{};
    std::optional<float> max{};

    /// The motor of a hinge or a slider is on while it has a force, in newton-metres or newtons.
    /// The motor keeps up its speed or, if it has a target, moves there at that speed and holds the
    /// position.
    float motor_force = 0;
    float motor_speed = 0;
    std::optional<float> motor_target{};

    /// A spring that pulls travel back to 0, or a spring joint to its length. The units are per
    /// metre, and per metre per second.
    float stiffness = 0;
    float damping = 0;
    /// A spring that pulls angles back to 0. The units are newton-metres per radian, and per radian
    /// per second.
    float angular_stiffness = 0;
    float angular_damping = 0;

    /// Where a spring's far end is, in the space of `other`.
    glm::vec3 other_anchor{0};
    /// A spring's rest length. If empty, its length when the two ends were joined is used.
    std::optional<float> length{};

    /// A custom joint's limits. If the minimum equals the maximum, the axis is locked. If the
    /// minimum is greater, the axis has no limit. The angles are composed as Rz·Ry·Rx, but if Y may
    /// reach 90 degrees, the axis with the narrowest range goes in the middle.
    glm::vec3 min_travel{0};
    glm::vec3 max_travel{0};
    glm::vec3 min_angles{0};
    glm::vec3 max_angles{0};
};

/// A joint sends this to its actor, once, when `other` has died or the joint's own `Body` is gone.
/// The joint then does nothing until it is given another `other`.
struct TROUPE_API JointReleased {
    static void describe(MessageType<JointReleased>& type);
};

/// Joins the nearest `Body`, from the joint's actor upward, to something else, at that actor's
/// pose. A body can therefore have several joints, on its children. The two ends are joined in
/// their poses at the first physics phase. They are joined again when the joint is re-enabled, or
/// when its kind, axis or far end changes.
class TROUPE_API Joint : public ext::WithSettings<Joint, JointSettings> {
public:
    static void describe(BehaviourType<Joint>& type);

    /// Throws `Error`, and changes nothing, for a value that is out of its range or not finite.
    /// Values that contradict one another are logged as an error in the next step.
    void set_settings(const JointSettings& settings);

    /// Whether the joint held its two ends together in the last step.
    [[nodiscard]] bool joined() const { return rest_.has_value(); }
    /// The angle about `axis`, in degrees. A hinge counts whole turns; other kinds give -180 to
    /// 180.
    [[nodiscard]] float angle() const { return angle_; }
    /// The travel along `axis`, or a spring's length.
    [[nodiscard]] float travel() const { return travel_; }

    void start() override;

private:
    void check(Findings& findings) const;
    friend physics::Joints;

    std::optional<physics::JointRest> rest_;
    float angle_ = 0;
    float travel_ = 0;
    bool released_ = false;
    bool running_ = false;
    /// The settings have changed since the simulation last read them.
    bool changed_ = true;
};

}  // namespace troupe
