#pragma once

// What grabbing tells actors. Each message goes to every living actor that it names, the object
// first, so a wire can sit on whichever is handiest.

#include <troupe/xr/controls.hpp>

namespace troupe {

namespace interaction {
class Grabbing;
}

struct Grabbed {
    Actor object{};
    Actor grabber{};
    Hand hand = Hand::right;

    static void describe(MessageType<Grabbed>& type);
};

/// Each `Grabbed` has exactly one, and it comes before the object's next `Grabbed`.
struct Released {
    Actor object{};
    Actor grabber{};
    Hand hand = Hand::right;
    /// Of the object's origin, in the world's space. Moving the rig adds nothing.
    glm::vec3 linear_velocity{0};
    /// An axis of the world, whose length is in radians per second.
    glm::vec3 angular_velocity{0};
    /// The user did not let go: another hand took it, focus or tracking was lost, or one side died
    /// or was disabled. Both velocities are zero.
    bool cancelled = false;
    /// A `Socketed` follows. Both velocities are zero.
    bool socketed = false;

    static void describe(MessageType<Released>& type);
};

struct Socketed {
    Actor object{};
    Actor socket{};
    Actor grabber{};

    static void describe(MessageType<Socketed>& type);
};

/// A hand has taken the object out, or one of the two is gone.
struct Unsocketed {
    Actor object{};
    Actor socket{};

    static void describe(MessageType<Unsocketed>& type);
};

}  // namespace troupe
