#include "grabbing.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

Actor interaction::holder_of(Actor actor) {
    // Reparenting can form a cycle of sockets, so the walk is bounded.
    int sockets_left = 64;
    while (actor && sockets_left > 0) {
        if (const Actor hand = actor.peek(&Grabbable::grabber_).value_or(Actor{})) {
            return hand;
        }
        const Actor socket = actor.peek(&Grabbable::socket_).value_or(Actor{});
        sockets_left -= socket ? 1 : 0;
        actor = socket ? socket : actor.parent();
    }
    return {};
}

void Grabbable::describe(BehaviourType<Grabbable>& type) {
    type.name("Grabbable")
        .doc(
            "Lets a Grabber hold the actor, or a Socket seat it. The actor's parent does not "
            "change.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<interaction::Grabbing>()
        .property("radius", &Grabbable::radius,
                  {.doc = "The grab radius around the actor's origin, in metres", .min = 0})
        .state("place", &Grabbable::place_, {.published = true})
        .state("grabber", &Grabbable::grabber_,
               {.doc = "The hand that holds the object", .published = true})
        .state("socket", &Grabbable::socket_,
               {.doc = "The socket that the object is seated in", .published = true})
        .state("hand", &Grabbable::hand_)
        .state("offset", &Grabbable::offset_)
        .state("turn", &Grabbable::turn_)
        .state("seat", &Grabbable::socket, &Grabbable::follow_seat,
               {.doc = "Passes a host's `socket` on to its clients", .replicated = true})
        .handles<&Grabbable::vibrate>()
        .sends<Grabbed, Released, Socketed, Unsocketed, XrButton, XrTouch, XrAxis, XrAction>();
}

void Grabbable::start() {
    if (place_ != Place::loose) {
        put(place_, anchor());
    }
    world().subsystem<interaction::Grabbing>().enrol(*this, true);
}

void Grabbable::stop() {
    latch_.withdraw();
    world().subsystem<interaction::Grabbing>().enrol(*this, false);
}

void Grabbable::vibrate(const Vibrate& vibration) {
    if (grabber_) {
        grabber_.send(vibration);
    }
}

void Grabbable::follow_seat(Actor socket) {
    if (ext::arrival(world()) != ext::Arrival::local) {
        world().subsystem<interaction::Grabbing>().follow_host(actor(), socket);
    }
}

void Grabbable::put(Place place, Actor anchor) {
    place_ = place;
    grabber_ = place == Place::held ? anchor : Actor{};
    socket_ = place == Place::seated ? anchor : Actor{};
    if (place == Place::loose) {
        // Interpolating this step would draw the object back along the hand's path.
        latch_.latch(*this, [this, step = world().steps()] {
            return world().steps() == step ? std::optional{ext::Latch{}} : std::nullopt;
        });
        return;
    }
    latch_.latch(*this, [anchor] {
        return anchor ? std::optional{ext::Latch{.anchor = anchor}} : std::nullopt;
    });
}

}  // namespace troupe
