#pragma once

#include <troupe/core/ignore_pause.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/ext/ground_walker.hpp>
#include <troupe/ext/settings.hpp>

#include <glm/ext/quaternion_float.hpp>

namespace troupe {

struct Teleported;

namespace physics {
class Characters;
}

/// Lengths are in metres, regardless of the actor's scale.
struct CharacterSettings {
    float radius = 0.3F;
    /// The capsule's full height, which is never less than its width.
    float height = 1.8F;
    /// The offset of the feet from the actor, along the world's axes.
    glm::vec3 offset{0};
    /// The highest ledge and the steepest slope that the character can walk up.
    float step_height = 0.3F;
    float slope_degrees = 45;
    /// In metres per second.
    float jump_speed = 4;
    /// The mass of the heaviest body that the character can push, in kilograms.
    float push_mass = 30;
    /// The collision layer and mask, as for a `Shape`.
    std::string layer = "default";
    std::optional<std::vector<std::string>> mask{};
    /// How quickly the character stops sliding over the ground after a launch, in metres per second
    /// squared.
    float braking = 20;

    bool operator==(const CharacterSettings&) const = default;
};

/// Makes a character jump, if it is on the ground.
struct TROUPE_API Jump {
    static void describe(MessageType<Jump>& type);
};

/// Replaces a character's velocity, on the ground or in the air.
struct TROUPE_API Launch {
    /// In metres per second, along the world's axes.
    glm::vec3 velocity{0};

    static void describe(MessageType<Launch>& type);
};

/// An upright capsule that walks. Any movement of the actor since the last physics phase is treated
/// as a request, and the actor ends up as far along that movement as shapes allow. On an `XrRig`
/// the capsule stands under the head. `teleport`, `Teleported` and a `Set` message move the
/// character directly instead.
class TROUPE_API Character : public ext::WithSettings<Character, CharacterSettings>,
                             public ext::GroundWalker,
                             public ext::NeedsTime {
public:
    static void describe(BehaviourType<Character>& type);

    /// Throws `Error`, and changes nothing, for a value that is out of its range or not finite.
    void set_settings(CharacterSettings settings);

    /// Puts the actor at that position in world space, ignoring any obstacles on the way.
    void teleport(glm::vec3 position);

    /// The character's own velocity, in metres per second along the world's axes. It is the sum of
    /// the fall, the remainder of a launch and the ground's velocity. Walking is added on top.
    [[nodiscard]] glm::vec3 velocity() const;
    /// Throws `Error` and changes nothing if the velocity is not finite or is above 100 m/s along
    /// an axis.
    void set_velocity(glm::vec3 velocity);

    [[nodiscard]] bool grounded() const { return grounded_; }
    /// The actor that the character stands on, or stood on when that actor's region unloaded. May
    /// be null.
    [[nodiscard]] Actor ground() const { return ground_; }

    void start() override;
    void stop() override;

private:
    [[nodiscard]] bool is_walking() const override { return enabled; }
    [[nodiscard]] glm::vec3 feet_offset() const override { return settings().offset; }
    [[nodiscard]] float body_radius() const override { return settings().radius; }
    [[nodiscard]] glm::vec3 ground_velocity() const override {
        return carry_.value_or(glm::vec3{0});
    }
    void leap() override;

    friend physics::Characters;

    void jump(const Jump& message);
    void launch(const Launch& message);
    void teleported(const Teleported& message);
    void set_property(Set& message, Next<Set> next);
    /// The position of the feet that the actor's pose, and the head's, ask for.
    [[nodiscard]] glm::vec3 wished_feet() const;

    /// The last position of the feet. Empty before the first step, and while the character is
    /// disabled.
    std::optional<glm::vec3> feet_;
    /// The vertical and horizontal velocity, on top of `carry_`.
    float rise_ = 0;
    glm::vec3 drift_{0};
    /// The velocity at which the ground carried the character in the last step, if the character
    /// was already on that ground.
    std::optional<glm::vec3> carry_;
    bool grounded_ = false;
    Actor ground_;
    /// The point that the character stands on, in world space and in the ground's space.
    glm::vec3 foothold_{0};
    glm::vec3 on_ground_{0};
    /// The ground's rotation when that point was recorded.
    std::optional<glm::quat> ground_turn_;
    /// The height of the feet when they last stood on something. A teleport clears it.
    std::optional<float> takeoff_;
    /// Bodies that were released inside the capsule and have not left it yet.
    std::vector<Actor> passing_;
};

}  // namespace troupe
