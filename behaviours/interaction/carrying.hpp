#pragma once

// Moves the objects that are held or seated. Use it while no lane runs.

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/grabber.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/mechanisms.hpp>
#include <troupe/ext/grabbing.hpp>

#include <span>

namespace troupe::interaction {

[[nodiscard]] inline Hierarchy& pose_of(const Behaviour& behaviour) {
    return *behaviour.actor().get<Hierarchy>();
}

[[nodiscard]] std::vector<Mechanism*> mechanisms_of(Actor actor);

class Carrying {
public:
    explicit Carrying(World& world);

    /// Null if the world has no physics, or the object has no dynamic body.
    [[nodiscard]] ext::HeldBodies* physics_of(Actor object) const;
    /// Whether a hand can move the object in any direction.
    [[nodiscard]] bool is_free(Actor object) const;
    /// Whether the object is exactly where its hands or its socket would have it.
    [[nodiscard]] bool keeps_up(const Grabbable& object) const;

    /// Empty unless the object is held, by hands that are alive.
    [[nodiscard]] static std::optional<ext::Hold> hold_of(const Grabbable& object);
    /// The grip that would keep the object at that pose.
    [[nodiscard]] static Grip grip_for(const Grabber& grabber, glm::vec3 position,
                                       glm::quat rotation);
    /// The distance from the hand to the point that it holds.
    [[nodiscard]] static float gap_of(const Grabbable& object, const Grip& grip);

    /// Returns whether the hand has jumped since the last call. What it holds goes along if
    /// it can.
    bool follow_rig(Grabber& grabber) const;
    void carry(std::span<Grabbable* const> objects) const;
    /// Tells the object's mechanisms where its hands are now.
    static void work_mechanisms(const Grabbable& object);
    static bool follow_remote_pose(Actor actor);

private:
    bool carry(const Grabbable& object) const;

    ext::HeldBodies* bodies_;
};

}  // namespace troupe::interaction
