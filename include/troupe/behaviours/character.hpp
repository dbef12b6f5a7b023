#pragma once

#include <troupe/core/messages.hpp>
#include <troupe/ext/ground_walker.hpp>
#include <troupe/ext/settings.hpp>

#include <glm/ext/quaternion_float.hpp>

namespace troupe {

struct Teleported;

namespace physics {
class Characters;
}

/// Lengths are in metres, whatever its actor's scale.
struct CharacterSettings {
    float radius = 0.3F;
    /// From end to end, and no less than it is wide.
    float height = 1.8F;
    /// Of its feet from its actor, along the world's axes.
    glm::vec3 offset{0};
    /// The highest ledge, and the steepest slope, that it walks up.
    float step_height = 0.3F;
    float slope_degrees = 45;
    /// In metres per second.
    float jump_speed = 4;
    /// In kilograms: the heaviest body that it pushes.
    float push_mass = 30;
    /// As a `Shape`'s.
    std::string layer = "default";
    std::optional<std::vector<std::string>> mask{};
    /// In metres per second squared: how fast it stops sliding over the ground after a launch.
    float braking = 20;

    bool operator==(const CharacterSettings&) const = default;
};

/// Makes a character jump, if it is on the ground.
struct Jump {
    static void describe(MessageType<Jump>& type);
};

/// Replaces a character's velocity, on the ground or in the air.
struct Launch {
    /// In metres per second, along the world's axes.
    glm::vec3 velocity{0};

    static void describe(MessageType<Launch>& type);
};

/// An upright capsule that walks. Whatever has moved its actor since the last physics phase is
/// taken as a wish, and the actor is put as far along that as shapes allow. On an `XrRig` the
/// capsule stands under the head. `teleport`, `Teleported` and a `Set` message leap instead.
class Character : public ext::WithSettings<Character, CharacterSettings>, public ext::GroundWalker {
public:
    static void describe(BehaviourType<Character>& type);

    /// Throws `Error`, and changes nothing, for a value that is out of its range or not finite.
    void set_settings(CharacterSettings settings);

    /// Puts its actor there, in the world's space, whatever is in between.
    void teleport(glm::vec3 position);

    /// What it does by itself, in metres per second along the world's axes: its fall, what is left
    /// of a launch, and the speed of its ground. Its walking comes on top of this.
    [[nodiscard]] glm::vec3 velocity() const;
    /// Throws `Error`, and changes nothing, for what is not finite or is above 100 m/s along an
    /// axis.
    void set_velocity(glm::vec3 velocity);

    [[nodiscard]] bool grounded() const { return grounded_; }
    /// What it stands on, or stood on as that went away with its region. May be null.
    [[nodiscard]] Actor ground() const { return ground_; }

    void start() override;
    void stop() override;

private:
    [[nodiscard]] bool is_walking() const override { return enabled; }

    friend physics::Characters;

    void jump(const Jump& message);
    void launch(const Launch& message);
    void teleported(const Teleported& message);
    void set_property(Set& message, Next<Set> next);
    void leap();
    /// Where its actor, and the head, would have them be.
    [[nodiscard]] glm::vec3 wished_feet() const;

    /// Where they last were. Empty before the first step, and while it is disabled.
    std::optional<glm::vec3> feet_;
    /// Its speed upward and on the level, beyond `carry_`.
    float rise_ = 0;
    glm::vec3 drift_{0};
    /// The velocity with which its ground took it along in the last step, if that had it already.
    std::optional<glm::vec3> carry_;
    bool grounded_ = false;
    Actor ground_;
    /// The point that it stands on, in the world's space and in the ground's.
    glm::vec3 foothold_{0};
    glm::vec3 on_ground_{0};
    /// The rotation that the ground had then.
    std::optional<glm::quat> ground_turn_;
    /// The height of its feet when they last stood on something, unless it has leapt since.
    std::optional<float> takeoff_;
    /// Bodies that were let go of inside it, and have yet to come out.
    std::vector<Actor> passing_;
};

}  // namespace troupe
