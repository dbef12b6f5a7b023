#include "grabbing.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/core/world.hpp>

namespace troupe {

void Socket::describe(BehaviourType<Socket>& type) {
    type.name("Socket")
        .doc("Seats a Grabbable that is let go of near it, and carries it.")
        .needs<Hierarchy>()
        .needs<interaction::Grabbing>()
        .property("radius", &Socket::radius, {.doc = "In metres, to the object's origin", .min = 0})
        .property("tag", &Socket::tag, {.doc = "If given, it takes only actors with it"})
        .property("locks", &Socket::locks, {.doc = "No hand can take out what it has"})
        .state("seated", &Socket::seated_, {.doc = "What it has", .published = true})
        .state("occupied", &Socket::occupied_, {.doc = "It has something", .published = true})
        .sends<Socketed, Unsocketed>();
}

void Socket::start() {
    world().subsystem<interaction::Grabbing>().enrol(*this, true);
}

void Socket::stop() {
    world().subsystem<interaction::Grabbing>().enrol(*this, false);
}

}  // namespace troupe
