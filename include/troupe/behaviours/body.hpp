#pragma once

#include <troupe/behaviours/shape.hpp>

namespace troupe {

struct Grabbed;
struct Released;
struct Socketed;
struct Unsocketed;

struct BodySettings {
    /// In kilograms.
    float mass = 1;
    /// It follows its actor, and pushes dynamic bodies without being pushed.
    bool kinematic = false;
    /// Two things rub by the geometric mean of theirs. A static shape has 0.5.
    float friction = 0.5F;
    /// The share of its speed that it keeps in a collision. Of two things', the greater counts.
    float bounce = 0;
    /// The share of its speed, and of its spin, that it loses each second.
    float damping = 0;
    float angular_damping = 0;
    /// Has no effect, since every body is swept through each step. Scenes and saves may hold it.
    bool continuous = false;
    /// In its actor's space. With none, the middle of its shapes' volume.
    std::optional<glm::vec3> center_of_mass{};
};

/// A blow, in the world's space, which takes effect in the next physics phase.
struct Impulse {
    /// In newton-seconds.
    glm::vec3 linear{0};
    /// Where it strikes. With none, at the centre of mass.
    std::optional<glm::vec3> point{};
    /// In newton-metre-seconds.
    glm::vec3 angular{0};

    static void describe(MessageType<Impulse>& type);
};

/// A push, in the world's space, from the next physics phase on.
struct Force {
    /// In newtons.
    glm::vec3 linear{0};
    /// Where it acts. With none, at the centre of mass.
    std::optional<glm::vec3> point{};
    /// A torque, in newton-metres.
    glm::vec3 angular{0};
    /// How long it lasts. With 0, for one step.
    float seconds = 0;

    static void describe(MessageType<Force>& type);
};

/// A body sends this to itself when it is more than 100 km from the origin along an axis. It stays
/// there, out of the simulation, until it is put back.
struct OutOfBounds {
    static void describe(MessageType<OutOfBounds>& type);
};

/// Gives its actor's `Shape`, and those below it, mass. A dynamic body owns its world pose: it does
/// not follow its parent, and writing its position or rotation teleports it. It is kinematic while
/// it is disabled, held by a hand or seated in a socket.
class Body : public ext::WithSettings<Body, BodySettings> {
public:
    static void describe(BehaviourType<Body>& type);

    /// These throw `Error`, and change nothing, for a value that is out of its range or not finite.
    /// A velocity of more than 10 km/s, or 10,000 rad/s, along an axis is slowed to that at once.
    void set_settings(const BodySettings& settings);
    void set_velocity(glm::vec3 velocity);
    void set_angular_velocity(glm::vec3 velocity);

    /// Of its centre of mass, in the world's space. A kinematic body's are measured.
    [[nodiscard]] glm::vec3 velocity() const { return velocity_; }
    /// An axis of the world, whose length is in radians per second.
    [[nodiscard]] glm::vec3 angular_velocity() const { return angular_velocity_; }

    void start() override;
    void stop() override;

private:
    friend physics::Colliders;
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
    bool carried_ = false;
    /// `velocity_` is still that of its origin, as a hand gave it.
    bool thrown_ = false;
    bool running_ = false;
};

}  // namespace troupe
