#include <troupe/behaviours/grab_messages.hpp>

namespace troupe {

void Grabbed::describe(MessageType<Grabbed>& type) {
    type.name("Grabbed")
        .doc("A hand has grabbed an object. Sent to the object and the hand.")
        .field("object", &Grabbed::object)
        .field("grabber", &Grabbed::grabber)
        .field("hand", &Grabbed::hand)
        .field("hands", &Grabbed::hands, {.doc = "How many hands hold the object now"});
}

void Released::describe(MessageType<Released>& type) {
    type.name("Released")
        .doc("A hand no longer holds an object. Sent to the object and the hand.")
        .field("object", &Released::object)
        .field("grabber", &Released::grabber)
        .field("hand", &Released::hand)
        .field("linear_velocity", &Released::linear_velocity,
               {.doc = "The object's velocity in world space, in metres per second"})
        .field("angular_velocity", &Released::angular_velocity,
               {.doc = "The spin axis in world space; its length is in radians per second"})
        .field("cancelled", &Released::cancelled,
               {.doc = "True if the hold ended without the user letting go; velocities are 0"})
        .field("socketed", &Released::socketed,
               {.doc = "True if a Socketed message follows; velocities are 0"})
        .field("still_held", &Released::still_held,
               {.doc = "True if another hand goes on holding it; velocities are 0"});
}

void Socketed::describe(MessageType<Socketed>& type) {
    type.name("Socketed")
        .doc("A hand has put an object in a socket. Sent to the object, the socket and the hand.")
        .field("object", &Socketed::object)
        .field("socket", &Socketed::socket)
        .field("grabber", &Socketed::grabber);
}

void Unsocketed::describe(MessageType<Unsocketed>& type) {
    type.name("Unsocketed")
        .doc("An object is no longer in its socket. Sent to the object and the socket.")
        .field("object", &Unsocketed::object)
        .field("socket", &Unsocketed::socket);
}

}  // namespace troupe
