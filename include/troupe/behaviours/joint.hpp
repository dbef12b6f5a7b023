#pragma once

#include <troupe/behaviours/body.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe {

namespace physics {

class Joints;

/// Where a joint is fastened to each end, in that one's unscaled frame.
struct JointRest {
    Actor body{};
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    Actor other{};
    /// A save holds a dead actor as null, which would otherwise mean this.
    bool to_world = false;
    glm::vec3 other_position{0};
    glm::quat other_rotation{1, 0, 0, 0};
    float length = 0;
    /// Where `other` last stood. The joint holds to that while it is away.
    glm::vec3 last_position{0};
    glm::quat last_rotation{1, 0, 0, 0};
    /// Where the last step left the joint on each end. A change wakes them.
    Stance own_end{};
    Stance other_end{};
    /// Those of its rows in the last step, from which the next starts.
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
    custom,  ///< Travels along, and turns about, each of its actor's axes within limits.
};

/// Angles are in degrees and travel in metres, from the pose in which the two were joined. They are
/// the body's, as the other end sees it.
struct JointSettings {
    JointKind kind = JointKind::fixed;
    /// A body, a part of one, or any other actor, which it cannot move. With none, the world.
    Actor other{};
    /// In its actor's space.
    glm::vec3 axis{0, 1, 0};
    /// Whether the two ends collide with each other.
    bool collide = false;

    /// A hinge's angle, of any number of turns; a slider's travel; a spring's length. For a ball,
    /// `max` is how far `axis` may swing.
    std::optional<float> min{};
    std::optional<float> max{};

    /// A hinge's or a slider's motor is on while it has a force, in newton-metres or newtons. It
    /// keeps up its speed, or with a target goes there at that speed and holds it.
    float motor_force = 0;
    float motor_speed = 0;
    std::optional<float> motor_target{};

    /// Pull travel back to 0, or a spring to its length: per metre, and per metre per second.
    float stiffness = 0;
    float damping = 0;
    /// Pull angles back to 0: newton-metres per radian, and per radian per second.
    float angular_stiffness = 0;
    float angular_damping = 0;

    /// Where a spring's far end is, in the space of `other`.
    glm::vec3 other_anchor{0};
    /// A spring's at rest. With none, its length when the two were joined.
    std::optional<float> length{};

    /// A custom joint's limits. Equal ones lock an axis, and a least above its most frees it. The
    /// angles are composed as Rz·Ry·Rx; where Y may reach 90 degrees, the narrowest goes between.
    glm::vec3 min_travel{0};
    glm::vec3 max_travel{0};
    glm::vec3 min_angles{0};
    glm::vec3 max_angles{0};
};

/// A joint sends this to its actor, once, when `other` has died or its own `Body` has gone.
/// It joins nothing more until it is given another `other`.
struct JointReleased {
    static void describe(MessageType<JointReleased>& type);
};

/// Joins the nearest `Body`, from its actor upward, to something else, at its actor's pose. So a
/// body has several joints through its children. The two are joined as they stand in the first
/// physics phase, and anew when it is enabled again or its kind, axis or far end changes.
class Joint : public ext::WithSettings<Joint, JointSettings> {
public:
    static void describe(BehaviourType<Joint>& type);

    /// Throws `Error`, and changes nothing, for a value that is out of its range or not finite.
    /// Values that contradict one another are logged as an error in the next step.
    void set_settings(const JointSettings& settings);

    /// Whether it held two things together in the last step.
    [[nodiscard]] bool joined() const { return rest_.has_value(); }
    /// About `axis`, in degrees. A hinge counts its turns; any other is from -180 to 180.
    [[nodiscard]] float angle() const { return angle_; }
    /// Along `axis`; for a spring, its length.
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
    /// Its settings have changed since the simulation last looked.
    bool changed_ = true;
};

}  // namespace troupe
