#include <troupe/behaviours/grab_messages.hpp>

namespace troupe {

void Grabbed::describe(MessageType<Grabbed>& type) {
    type.name("Grabbed")
        .doc("A hand has taken an object. Both get it.")
        .field("object", &Grabbed::object)
        .field("grabber", &Grabbed::grabber)
        .field("hand", &Grabbed::hand);
}

void Released::describe(MessageType<Released>& type) {
    type.name("Released")
        .doc("A hand no longer holds an object. Both get it.")
        .field("object", &Released::object)
        .field("grabber", &Released::grabber)
        .field("hand", &Released::hand)
        .field("linear_velocity", &Released::linear_velocity,
               {.doc = "The object's own, in the world's space"})
        .field("angular_velocity", &Released::angular_velocity,
               {.doc = "An axis of the world, whose length is in radians per second"})
        .field("cancelled", &Released::cancelled,
               {.doc = "The user did not let go, so it has no velocity"})
        .field("socketed", &Released::socketed,
               {.doc = "A Socketed follows, so it has no velocity"});
}

void Socketed::describe(MessageType<Socketed>& type) {
    type.name("Socketed")
        .doc("A hand has seated an object in a socket. All three get it.")
        .field("object", &Socketed::object)
        .field("socket", &Socketed::socket)
        .field("grabber", &Socketed::grabber);
}

void Unsocketed::describe(MessageType<Unsocketed>& type) {
    type.name("Unsocketed")
        .doc("An object is no longer in its socket. Both get it.")
        .field("object", &Unsocketed::object)
        .field("socket", &Unsocketed::socket);
}

}  // namespace troupe
