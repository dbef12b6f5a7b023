#pragma once

// Pulls held bodies after their hands.
//
// A hand is a stiff, damped spring at the point that it holds, which softens so that its force
// stays within the hand's strength. The spring is solved with the contacts and the joints, so a
// door opens to the angle that brings its handle nearest to the hand. A light body that is free is
// also given the hand's own motion before the step. The spring then has nothing to do unless
// something is in the way, so such a body does not lag at all.

#include "simulation/simulation.hpp"

#include <troupe/ext/grabbing.hpp>

namespace troupe::physics {

class Holds final : public ext::HeldBodies {
public:
    explicit Holds(Simulation& simulation) : simulation_{simulation} {}

    /// Call this once the colliders have their velocities, and the characters have moved.
    void before_step(float dt);

    [[nodiscard]] bool is_dynamic(Actor object) const override;
    [[nodiscard]] bool is_anchored(Actor object) const override;
    [[nodiscard]] bool keeps_up(Actor object) const override;
    void jump(Actor object, const glm::mat4& by, glm::vec3 head) override;
    std::optional<XrMotion> finish(Actor object, const ext::Hold& hold) override;
    void refresh(Actor object) override;

private:
    void pull(Collider& collider, const ext::Hold& hold, float dt);
    [[nodiscard]] bool is_light(const Collider& collider, const ext::Hold& hold) const;
    /// The colliders that a held body passes through.
    [[nodiscard]] std::vector<const Collider*> passed_by(const Collider& collider,
                                                         const ext::Hold& hold) const;
    /// The share of a motion that a held body can make, if nothing dynamic is in its way.
    [[nodiscard]] double clear_share(Collider& collider, const Motion& motion,
                                     const ext::Hold& hold) const;
    void pass_carriers(const Collider& collider);

    Simulation& simulation_;
};

}  // namespace troupe::physics
