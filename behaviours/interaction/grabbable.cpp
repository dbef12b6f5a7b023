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

void interaction::GrabPoint::describe(StructType<GrabPoint>& type) {
    type.name("GrabPoint")
        .field("position", &GrabPoint::position, {.doc = "In the actor's space"})
        .field("rotation", &GrabPoint::rotation,
               {.doc = "The hand's rotation in the actor's space; if null, grabbing turns nothing"})
        .field("hand", &GrabPoint::hand, {.doc = "If null, either hand may use the point"});
}

glm::vec3 interaction::Grip::point() const {
    return -(glm::conjugate(turn) * offset);
}

void interaction::Grip::describe(StructType<Grip>& type) {
    type.name("Grip")
        .field("grabber", &Grip::grabber)
        .field("hand", &Grip::hand)
        .field("offset", &Grip::offset)
        .field("turn", &Grip::turn);
}

void Grabbable::describe(BehaviourType<Grabbable>& type) {
    type.name("Grabbable")
        .doc(
            "Lets a Grabber hold the actor, or a Socket seat it. The actor's parent does not "
            "change.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<interaction::Grabbing>()
        .property(
            "radius", &Grabbable::radius,
            {.doc = "The grab radius around the actor's origin, or around each point, in metres",
             .min = 0})
        .property("hands", &Grabbable::hands,
                  {.doc = "How many hands can hold it at once", .min = 1, .max = 2})
        .property("points", &Grabbable::points,
                  {.doc = "If there are any, a hand holds it only at one of these"})
        .property("from_afar", &Grabbable::from_afar,
                  {.doc = "Whether a Grabber with a `range` can fetch it"})
        .property("highlights", &Grabbable::highlights,
                  {.doc = "Whether it is outlined while a hand could grab it"})
        .state("place", &Grabbable::place_, {.published = true})
        .state("grabber", &Grabbable::grabber_,
               {.doc = "The hand that holds the object, or the first of two", .published = true})
        .state("socket", &Grabbable::socket_,
               {.doc = "The socket that the object is seated in", .published = true})
        .state("hand", &Grabbable::hand_)
        .state("offset", &Grabbable::offset_)
        .state("turn", &Grabbable::turn_)
        .state("second", &Grabbable::second_)
        .state("seat", &Grabbable::socket, &Grabbable::follow_seat,
               {.doc = "Passes a host's `socket` on to its clients", .replicated = true})
        .handles<&Grabbable::vibrate>()
        .sends<Grabbed, Released, Socketed, Unsocketed, XrButton, XrTouch, XrAxis, XrAction>();
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius"})
        .gizmo({.shape = Gizmo::Shape::points, .offset = "points"});
}

void Grabbable::start() {
    if (place_ != Place::loose) {
        latch();
    }
    world().subsystem<interaction::Grabbing>().enrol(*this, true);
}

void Grabbable::stop() {
    latch_.withdraw();
    world().subsystem<interaction::Grabbing>().enrol(*this, false);
}

void Grabbable::vibrate(const Vibrate& vibration) {
    for (const interaction::Grip& grip : grips()) {
        grip.grabber.send(vibration);
    }
}

void Grabbable::follow_seat(Actor socket) {
    if (ext::arrival(world()) != ext::Arrival::local) {
        world().subsystem<interaction::Grabbing>().follow_host(actor(), socket);
    }
}

std::vector<interaction::Grip> Grabbable::grips() const {
    std::vector<interaction::Grip> all;
    if (place_ == Place::held) {
        all.push_back({grabber_, hand_, offset_, turn_});
        if (second_) {
            all.push_back(*second_);
        }
    }
    return all;
}

void Grabbable::set_grips(const std::vector<interaction::Grip>& grips) {
    const interaction::Grip first =
        grips.empty() ? interaction::Grip{.hand = hand_} : grips.front();
    place_ = grips.empty() ? Place::loose : Place::held;
    socket_ = {};
    grabber_ = first.grabber;
    hand_ = first.hand;
    offset_ = first.offset;
    turn_ = first.turn;
    second_ = grips.size() > 1 ? std::optional{grips[1]} : std::nullopt;
    latch();
}

void Grabbable::set_socket(Actor socket) {
    set_grips({});
    place_ = socket ? Place::seated : Place::loose;
    socket_ = socket;
    latch();
}

void Grabbable::latch() {
    if (place_ == Place::loose) {
        // Interpolating this step would draw the object back along the hand's path.
        latch_.latch(*this, [this, step = world().steps()] {
            return world().steps() == step ? std::optional{ext::Latch{}} : std::nullopt;
        });
        return;
    }
    latch_.latch(*this, [this] {
        const bool is_fixed = anchor() && interaction::Carrying{world()}.keeps_up(*this);
        return is_fixed ? std::optional{ext::Latch{.anchor = anchor()}} : std::nullopt;
    });
}

}  // namespace troupe
