#include "grabbing.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/core/world.hpp>

namespace troupe {

void Socket::describe(BehaviourType<Socket>& type) {
    type.name("Socket")
        .doc(
            "Snaps a Grabbable into place when it is released nearby, and then carries the object.")
        .needs<Hierarchy>()
        .needs<interaction::Grabbing>()
        .property(
            "radius", &Socket::radius,
            {.doc = "How near the object's origin must be when released, in metres", .min = 0})
        .property("tag", &Socket::tag, {.doc = "If set, only actors with this tag are accepted"})
        .property("locks", &Socket::locks,
                  {.doc = "If true, no hand can take the seated object out"})
        .state("seated", &Socket::seated_, {.doc = "The object in the socket", .published = true})
        .state("occupied", &Socket::occupied_,
               {.doc = "Whether an object is in the socket", .published = true})
        .sends<Socketed, Unsocketed>();
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius"});
}

void Socket::start() {
    world().subsystem<interaction::Grabbing>().enrol(*this, true);
}

void Socket::stop() {
    world().subsystem<interaction::Grabbing>().enrol(*this, false);
}

}  // namespace troupe
