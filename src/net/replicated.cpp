#include "session.hpp"

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/worlds.hpp>

namespace troupe {

/// On a client, the host controls the actor's lifetime and parent, but the owner may still move the
/// actor and change its appearance.
template <class Command>
void Replicated::obey(Command& command, Next<Command> next) {
    if (world().subsystem<Net>().role() == NetRole::client &&
        !(std::is_same_v<Command, Set> && is_mine())) {
        return;
    }
    next(command);
    // A behaviour that runs on another peer is disabled here already, so the change would not show.
    if constexpr (std::is_same_v<Command, Set>) {
        if (owner_ != 0 && command.property.ends_with(".enabled")) {
            net::Session::of(*this).note_enabled(
                *this, command.property.substr(0, command.property.rfind('.')));
        }
    }
}

void Replicated::describe(BehaviourType<Replicated>& type) {
    type.name("Replicated")
        .doc(
            "Shares the actor: the host sends it to the clients, and runs its logic for every "
            "peer.")
        .needs<Net>()
        .property(
            "open", &Replicated::open,
            {.doc = "Whether any client, not just the owner, may send the actor remote messages"})
        .property("always", &Replicated::always,
                  {.doc = "Whether clients see the actor even from beyond `net.radius`"})
        .state("id", &Replicated::id_,
               {.doc = "The actor's network id, which is the same on every peer"})
        .state("owner", &Replicated::owner_,
               {.doc = "The peer that owns and moves the actor", .published = true})
        .state("of_player", &Replicated::of_player_)
        .state("prefab", &Replicated::prefab_)
        .state("top", &Replicated::top_)
        .state("origin", &Replicated::origin_)
        .state("of_region", &Replicated::of_region_)
        .state("muted", &Replicated::muted_, {.doc = "The behaviours that run on another peer"})
        .state("forwarding", &Replicated::forwarding_)
        .wraps<&Replicated::hear>()
        .wraps<&Replicated::obey<Set>>()
        .wraps<&Replicated::obey<SetParent>>()
        .wraps<&Replicated::obey<Spawn>>()
        .wraps<&Replicated::obey<Destroy>>()
        .handles<&Replicated::grabbed>()
        .handles<&Replicated::released>()
        .listens<&Replicated::forward>();
    ext::set_authority(type, meta::Authority::everywhere);
    ext::expose<&Replicated::is_mine>(type, "is_mine()", "Whether this peer owns the actor");
}

bool Replicated::is_mine() const {
    return owner_ == world().subsystem<Net>().peer();
}

void Replicated::start() {
    net::Session::of(*this).enrol(*this);
}

void Replicated::stop() {
    net::Session::of(*this).remove(*this);
}

/// An open actor receives input actions on every peer, so that a wire on it can turn them into
/// remote messages.
void Replicated::hear(Action& action, Next<Action> next) {
    if (open || is_mine()) {
        next(action);
    }
}

void Replicated::grabbed(const Grabbed& message) {
    if (message.object == actor() && message.grabber) {
        net::Session::of(*this).notify_side(actor(), [message](net::Side& side, net::Entry& entry) {
            message.hands > 1 ? side.second_hand(entry, message.hand, true)
                              : side.grabbed(entry, message.hand);
        });
    }
}

void Replicated::released(const Released& message) {
    if (message.object == actor()) {
        net::Session::of(*this).notify_side(actor(), [message](net::Side& side, net::Entry& entry) {
            message.still_held ? side.second_hand(entry, message.hand, false)
                               : side.released(entry, message);
        });
    }
}

void Replicated::forward(const AnyMessage& message) {
    // The owner runs the wires of an actor that is not replicated too, so it has that message
    // already.
    if (world().subsystem<Net>().role() == NetRole::host && sender() &&
        !sender().has<Replicated>() && !sender().name().starts_with('@')) {
        return;
    }

    net::Session::of(*this).notify_side(
        actor(), [message](net::Side& side, net::Entry& entry) { side.forward(entry, message); });
}

}  // namespace troupe
