#pragma once

// How hands work together with other modules: one that simulates bodies, and one that has hands of
// its own, such as those of other peers. Use all of this while no lane is running.

#include <troupe/core/actor.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>

#include <glm/gtc/quaternion.hpp>

#include <optional>
#include <vector>

namespace troupe::ext {

/// Takes the object out of its hands or its socket, with a cancelled `Released` or an `Unsocketed`.
TROUPE_API void loosen(Actor object);

/// The socket that would seat the object if it were let go now, or null.
[[nodiscard]] TROUPE_API Actor socket_for(Actor object);
/// Seats a loose object in an empty socket. The caller sends `Socketed`.
TROUPE_API void seat(Actor object, Actor socket);

/// Whether the actor has a `Turnable` or a `Slidable`, which decides its pose.
[[nodiscard]] TROUPE_API bool is_mechanism(Actor actor);
/// Call this after giving an actor the pose that another peer has sent. A mechanism would otherwise
/// take that for its new pose of rest. A disabled mechanism goes back, and the result is then
/// false.
TROUPE_API bool note_remote_pose(Actor actor);
/// The actor's angle and its offset. Each is 0 if it has no such mechanism.
[[nodiscard]] TROUPE_API glm::vec2 mechanism_values(Actor actor);

/// What the hands that hold an object want of it.
struct Hold {
    /// Where they would have its actor, in the world's space.
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    /// Where they pull, from the actor's origin along its own axes, in metres.
    glm::vec3 point{0};
    /// In newtons, for all of them together.
    float strength = 0;
    /// The rig that the first hand is under, or else that hand.
    Actor player{};
};

/// `@grabbing` provides this interface.
class TROUPE_API Hands {
public:
    /// The objects that are held or seated, and the mechanisms, in order of id.
    [[nodiscard]] virtual std::vector<Actor> guided() const = 0;
    [[nodiscard]] virtual std::optional<Hold> hold_of(Actor object) const = 0;

protected:
    ~Hands() = default;
};

/// A subsystem `provides` this interface if it moves held bodies towards their `Hold`.
class TROUPE_API HeldBodies {
public:
    /// If so, the subsystem moves the object, and the hands do not write its pose.
    [[nodiscard]] virtual bool is_dynamic(Actor object) const = 0;
    /// Whether joints tie the body to something that it cannot move.
    [[nodiscard]] virtual bool is_anchored(Actor object) const = 0;
    /// Whether the last step left the body exactly where the hands wanted it.
    [[nodiscard]] virtual bool keeps_up(Actor object) const = 0;

    /// The player has jumped by this rigid motion of the world's space. The body goes along, with
    /// all that is joined to it, unless it is anchored. It stops short of anything between it and
    /// the player's `head`.
    virtual void jump(Actor object, const glm::mat4& by, glm::vec3 head) = 0;
    /// The hands are about to open. A light, free body follows their last move, as far as nothing
    /// is in the way. For any other body, this gives the velocities of its origin.
    virtual std::optional<XrMotion> finish(Actor object, const Hold& hold) = 0;
    /// The actor has become a mechanism, or is no longer one.
    virtual void refresh(Actor object) = 0;

protected:
    ~HeldBodies() = default;
};

}  // namespace troupe::ext
