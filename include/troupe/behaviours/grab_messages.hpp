#pragma once

// The messages of grabbing. Each message goes to every living actor that it names, the object
// first, so a wire can sit on whichever actor is handiest.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>

namespace troupe {

namespace interaction {
class Grabbing;
}

struct TROUPE_API Grabbed {
    Actor object{};
    Actor grabber{};
    Hand hand = Hand::right;
    /// How many hands hold the object now.
    int hands = 1;

    static void describe(MessageType<Grabbed>& type);
};

/// Each `Grabbed` is followed by exactly one `Released`, for the same hand.
struct TROUPE_API Released {
    Actor object{};
    Actor grabber{};
    Hand hand = Hand::right;
    /// The velocity of the object's origin, in world space. The rig's movement is not included.
    glm::vec3 linear_velocity{0};
    /// An axis in world space, whose length is the rate in radians per second.
    glm::vec3 angular_velocity{0};
    /// The user did not let go. Another hand took the object, focus or tracking was lost, the
    /// hand got too far away, or the object or the grabber died or was disabled. Both velocities
    /// are zero.
    bool cancelled = false;
    /// A `Socketed` follows. Both velocities are zero.
    bool socketed = false;
    /// Another hand goes on holding the object. Both velocities are zero.
    bool still_held = false;

    static void describe(MessageType<Released>& type);
};

struct TROUPE_API Socketed {
    Actor object{};
    Actor socket{};
    Actor grabber{};

    static void describe(MessageType<Socketed>& type);
};

/// A hand has taken the object out, or the object or the socket is gone.
struct TROUPE_API Unsocketed {
    Actor object{};
    Actor socket{};

    static void describe(MessageType<Unsocketed>& type);
};

}  // namespace troupe
