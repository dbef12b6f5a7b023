#pragma once

//     { "name": "hero", "behaviours": [
//         { "type": "Model", "file": "hero.glb" }, { "type": "Animator", "clip": "walk" },
//         "RootMotion", "Character" ] }

#include <troupe/behaviours/animator.hpp>

namespace troupe {

/// Takes the travel out of the clips of its actor's `Animator`, and moves an actor by that much
/// instead. While this behaviour is disabled, the clips play in place.
class TROUPE_API RootMotion : public Behaviour {
public:
    /// Whether the bone's turn about the model's Y turns the actor.
    bool turn = true;
    /// Whether the bone's rise and fall move the actor.
    bool vertical = false;
    /// The actor to move. If null, it is the nearest `Character` from this actor upward, or else
    /// this actor.
    Actor target;

    static void describe(BehaviourType<RootMotion>& type);

    /// The bone that carries the travel. If empty, it is the topmost bone that any clip moves.
    /// After `start`, the setter throws `Error` and changes nothing if there is no such bone.
    [[nodiscard]] const std::string& bone() const { return bone_; }
    void set_bone(std::string bone);

    void start() override;

private:
    friend Animator;

    void check(Findings& findings) const;
    void require_bone(const std::string& bone) const;
    [[nodiscard]] std::optional<animation::RootBone> root_bone(const Animator& animator);
    void move(glm::vec3 shift, float radians) const;

    std::string bone_;

    /// The index of the bone among the nodes of `searched_`.
    std::optional<std::uint32_t> node_;
    Animator::SharedLibrary searched_;
    bool running_ = false;
};

}  // namespace troupe
