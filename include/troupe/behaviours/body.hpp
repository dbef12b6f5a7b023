#pragma once

#include <troupe/behaviours/shape.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/ignore_pause.hpp>

namespace troupe {

namespace physics {
class Holds;
}

struct Grabbed;
struct Released;
struct Socketed;
struct Unsocketed;

struct BodySettings {
    /// In kilograms.
    float mass = 1;
    /// A kinematic body follows its actor, and pushes dynamic bodies without being pushed.
    bool kinematic = false;
    /// The friction of a contact is the geometric mean of the two values. A static shape has 0.5.
    float friction = 0.5F;
    /// The fraction of its speed that the body keeps in a collision. A contact uses the greater of
    /// the two values.
    float bounce = 0;
    /// The fractions of its speed and of its spin that the body loses each second.
    float damping = 0;
    float angular_damping = 0;
    /// Has no effect, since every body is swept through each step. Scenes and saves may still set
    /// it.
    bool continuous = false;
    /// In the actor's space. If empty, the centre of the shapes' volume is used.
    std::optional<glm::vec3> center_of_mass{};
};

/// An impulse in world space, which takes effect in the next physics phase.
struct TROUPE_API Impulse {
    /// In newton-seconds.
    glm::vec3 linear{0};
    /// The point of application. If empty, the centre of mass is used.
    std::optional<glm::vec3> point{};
    /// In newton-metre-seconds.
    glm::vec3 angular{0};

    static void describe(MessageType<Impulse>& type);
};

/// A force in world space, which acts from the next physics phase on.
struct TROUPE_API Force {
    /// In newtons.
    glm::vec3 linear{0};
    /// The point of application. If empty, the centre of mass is used.
    std::optional<glm::vec3> point{};
    /// A torque, in newton-metres.
    glm::vec3 angular{0};
    /// How long the force lasts. 0 means one step.
    float seconds = 0;

    static void describe(MessageType<Force>& type);
};

/// A body sends this to itself when it is more than 100 km from the origin along an axis. The body
/// stays there, outside the simulation, until it is moved back.
struct TROUPE_API OutOfBounds {
    static void describe(MessageType<OutOfBounds>& type);
};

/// Gives mass to the `Shape` of its actor and to the shapes below it. A dynamic body owns its world
/// pose: it does not follow its parent, and writing its position or rotation teleports it. A body
/// is kinematic while it is disabled, seated in a socket, or a `Turnable` or a `Slidable`.
class TROUPE_API Body : public ext::WithSettings<Body, BodySettings>, public ext::NeedsTime {
public:
    static void describe(BehaviourType<Body>& type);

    /// The setters throw `Error` and change nothing if a value is out of range or not finite. A
    /// velocity is clamped at once to 10 km/s, or 10,000 rad/s, along each axis.
    void set_settings(const BodySettings& settings);
    void set_velocity(glm::vec3 velocity);
    void set_angular_velocity(glm::vec3 velocity);

    /// The velocity of the centre of mass, in world space. A kinematic body's velocities are
    /// measured from its motion.
    [[nodiscard]] glm::vec3 velocity() const { return velocity_; }
    /// An axis in world space, whose length is the rate in radians per second.
    [[nodiscard]] glm::vec3 angular_velocity() const { return angular_velocity_; }

    void start() override;
    void stop() override;

private:
    friend physics::Colliders;
    friend physics::Holds;
    friend physics::Simulation;

    void strike(const Impulse& impulse);
    void push(const Force& force);
    void grabbed(const Grabbed& message);
    void released(const Released& message);
    void socketed(const Socketed& message);
    void unsocketed(const Unsocketed& message);
    void carry(Actor object, bool carried);
    [[nodiscard]] bool accepts(const char* message, const Impulse& amounts) const;
    void remake();

    glm::vec3 velocity_{0};
    glm::vec3 angular_velocity_{0};
    std::vector<Impulse> impulses_;
    std::vector<Force> forces_;
    physics::BodyMemory memory_;
    std::optional<physics::HeldMemory> held_;
    /// It is seated, or another peer holds it.
    bool carried_ = false;
    /// `velocity_` is still the velocity of the actor's origin, as a hand set it on release.
    bool thrown_ = false;
    bool running_ = false;
};

}  // namespace troupe
