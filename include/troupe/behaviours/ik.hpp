#pragma once

// Inverse kinematics, which turns bones after the clips and the physics have had their turn.
//
//     { "name": "robot", "behaviours": [{ "type": "Model", "file": "robot.glb" },
//         { "type": "LookAtIK", "bone": "head", "target": "/player" }],
//       "children": [{ "name": "reach", "behaviours": [
//         { "type": "TwoBoneIK", "bone": "left_hand", "target": "/handle", "weight": 0.5 }] }] }

#include <troupe/core/describe.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <string>

namespace troupe {

/// Bends a limb of two bones, so that its tip reaches a target.
class TROUPE_API TwoBoneIK : public Behaviour {
public:
    /// With no target, the limb is left alone.
    Actor target;
    /// The point to reach, in the target's space.
    glm::vec3 offset{0};
    /// The middle joint points towards this actor. With no pole, the limb bends as it is animated.
    Actor pole;
    float weight = 1;
    /// How far the tip takes the target's rotation, from 0 to 1.
    float align = 0;
    /// The limits of the angle inside the middle joint, in degrees. A straight limb has 180.
    float min_angle = 0;
    float max_angle = 180;

    static void describe(BehaviourType<TwoBoneIK>& type);

    /// The tip, such as a hand, in the nearest `Model` from this actor upward. If empty, the tip is
    /// this actor. After `start`, the setter throws `Error` and changes nothing for an unknown
    /// bone.
    [[nodiscard]] const std::string& bone() const { return bone_; }
    void set_bone(std::string bone);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;

    std::string bone_;
    Actor tip_;
    bool running_ = false;
};

/// Turns a bone, and some of its ancestors, so that the bone faces a target.
class TROUPE_API LookAtIK : public Behaviour {
public:
    /// With no target, the bone goes back to its animated direction.
    Actor target;
    /// The point to look at, in the target's space.
    glm::vec3 offset{0};
    float weight = 1;
    /// The direction in which the bone looks, along its own axes.
    glm::vec3 forward{0, 0, 1};
    /// The axis of the yaw, along the model's axes. It should be far from where the bone looks.
    glm::vec3 up{0, 1, 0};
    /// How many bones share the turn: the bone itself, and then its ancestors.
    int bones = 1;
    /// The largest turns from the animated direction, to the side and up or down, in degrees.
    float max_yaw = 180;
    float max_pitch = 180;
    /// 0 turns at once.
    float degrees_per_second = 0;

    static void describe(BehaviourType<LookAtIK>& type);

    /// As for `TwoBoneIK`.
    [[nodiscard]] const std::string& bone() const { return bone_; }
    void set_bone(std::string bone);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;

    std::string bone_;
    Actor tip_;
    /// The present yaw and pitch, in radians.
    glm::vec2 turn_{0};
    bool running_ = false;
};

/// Remembers the rotation that a bone had before IK turned it, and puts that rotation back before
/// IK runs again. Without this, a partial weight would add up on a bone that no clip writes.
class TROUPE_API IKBone : public Behaviour {
public:
    static void describe(BehaviourType<IKBone>& type);

    /// Sets a bone's local rotation until the next late phase, and gives the bone an `IKBone`.
    static void turn(Actor bone, glm::quat rotation);

    void update(float dt) override;

private:
    std::optional<glm::quat> before_;
    glm::quat after_{1, 0, 0, 0};
};

/// Solves all of a world's IK again with no time passing, for a paused world whose poses have
/// changed. No lane may be running.
TROUPE_API void solve_ik(World& world);

}  // namespace troupe
