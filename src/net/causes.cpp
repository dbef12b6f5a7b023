#include "causes.hpp"

#include "session.hpp"

#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/behaviours/radar.hpp>
#include <troupe/behaviours/state_machine.hpp>
#include <troupe/behaviours/timer.hpp>
#include <troupe/behaviours/tween.hpp>

#include <algorithm>

namespace troupe::net {

using ext::Cause;

namespace {

std::vector<Actor> actors_named(const meta::MessageDescription& type, const void* message) {
    std::vector<Actor> named;
    for (const meta::Field& field : type.fields) {
        if (field.type->kind == meta::Kind::actor) {
            named.push_back(ext::read_field(field, message).as<Actor>());
        }
    }
    return named;
}

bool has_authority(Actor actor, meta::Authority authority) {
    const auto types = ext::types_of(actor);
    return std::ranges::find(types, authority, &meta::BehaviourDescription::authority) !=
           types.end();
}

template <class... Messages>
bool is_one_of(const meta::MessageDescription& type) {
    return ((&type == &ext::description_of<Messages>()) || ...);
}

}  // namespace

Causes::Causes(Session& session) : session_{session} {
    ext::set_sharing_policy(session.world, this);
}

Causes::~Causes() {
    ext::set_sharing_policy(session_.world, nullptr);
}

// The messages that the scene's actors sent on starting are delivered before the event that makes
// this world a client, so a world that is about to join already counts as a client.
bool Causes::begin_step() {
    session_.replicas.forget_departed();
    std::erase_if(host_driven_, [](Actor actor) { return !actor && !actor.away(); });
    return std::exchange(is_joining, false) || session_.role == NetRole::client ||
           replays_joining();
}

bool Causes::replays_joining() const {
    return std::ranges::any_of(
        ext::scheduled_inputs(session_.world, ext::description_of<Event>()),
        [](const Value& event) {
            const Value* what = event.find("what");
            return what != nullptr && (what->text() == "joining" || what->text() == "spectating");
        });
}

bool Causes::is_replica(Actor actor) const {
    const ReplicaTable& replicas = session_.replicas;
    return replicas.is_replicated(actor) &&
           (session_.role != NetRole::client || !replicas.moves_here(actor));
}

/// The host also detects a replica's contacts, except those with a character or a body that is
/// not replicated, since each peer moves those independently.
bool Causes::is_hosts_contact(Actor target, const meta::MessageDescription& type,
                              const void* message) const {
    std::vector<Actor> parties = actors_named(type, message);
    parties.push_back(target);
    const auto is_local_only = [this](Actor party) {
        return !is_replicated(party) && (has_authority(party, meta::Authority::controller) ||
                                         has_authority(party, meta::Authority::simulated));
    };
    return std::ranges::any_of(parties, [this](Actor party) { return is_replica(party); }) &&
           std::ranges::none_of(parties, is_local_only);
}

/// Whether the host caused a message that a non-replicated actor sent by itself. A radar reports on
/// another actor, and a timer finishes what an earlier message began. Any other message may result
/// from polling this peer's input.
bool Causes::follows_host(Actor sender, const meta::MessageDescription& type,
                          const void* message) const {
    if (is_one_of<Entered, Left, Arrived>(type)) {
        return is_replica(actors_named(type, message).front());
    }
    const std::lock_guard lock{mutex_};
    return is_one_of<Timeout, TweenFinished, StateLeft, StateEntered, ClipFinished>(type) &&
           host_driven_.contains(sender);
}

void Causes::note_handled(Actor actor, Cause cause) {
    const std::lock_guard lock{mutex_};
    if (cause == Cause::host && !session_.replicas.is_replicated(actor)) {
        host_driven_.insert(actor);
    } else {
        host_driven_.erase(actor);
    }
}

Cause Causes::cause_of(Actor sender, Actor target, const meta::MessageDescription& type,
                       const void* message) const {
    const Actor net = session_.net.actor();
    bool is_hosts = sender == net || target == net || is_replica(sender);
    if (is_one_of<Socketed, Unsocketed>(type)) {
        // The host seats a replicated object too. Only the hand is this client's alone.
        const std::vector<Actor> named = actors_named(type, message);
        is_hosts = is_hosts || (session_.replicas.is_replicated(named[0]) &&
                                (target == named[0] || target == named[1]));
    } else if (has_authority(sender, meta::Authority::simulation)) {
        is_hosts = is_hosts || is_hosts_contact(target, type, message);
    } else if (!session_.replicas.is_replicated(sender)) {
        is_hosts = is_hosts || follows_host(sender, type, message);
    }
    return is_hosts ? Cause::host : Cause::this_peer;
}

// A remote message is forwarded to the host, and its wires run there.
bool Causes::leaves_wire_to_host(Actor holder, const meta::MessageDescription& on, bool everywhere,
                                 Cause cause) const {
    if (session_.role == NetRole::client && session_.replicas.is_unwanted(holder)) {
        return true;
    }
    if (everywhere) {
        return false;
    }
    if (cause == Cause::host) {
        return session_.replicas.is_replicated(holder);
    }
    const auto* self = holder.get<Replicated>();
    return self != nullptr && ReplicaTable::forwards(*self) &&
           std::ranges::any_of(session_.net.remote(), [&](const std::string& name) {
               return ext::message_named(session_.world, name).id == on.id;
           });
}

bool Causes::leaves_binding_to_host(Actor holder, const meta::Field& field) const {
    return is_pose(field) ? is_replica(holder)
                          : is_sent(field) && session_.replicas.is_replicated(holder);
}

bool Causes::is_replicated(Actor actor) const {
    return session_.replicas.is_replicated(actor);
}

// In protocol 1, such a behaviour had no effect at all.
bool Causes::runs_elsewhere(const Behaviour& behaviour) const {
    Actor above = behaviour.actor();
    while (above && !above.has<Replicated>()) {
        above = above.parent();
    }
    const Entry* entry = session_.replicas.find(above);
    return session_.protocol > 1 && entry != nullptr && !entry->is_asleep &&
           ReplicaTable::is_muted(*entry->self, behaviour);
}

bool Causes::leaves_loading_to_host() const {
    return session_.side() != nullptr && session_.side()->follows_host();
}

std::vector<Actor> Causes::stand_ins(Actor region, Actor target) const {
    return session_.side() == nullptr ? std::vector<Actor>{}
                                      : session_.side()->stand_ins(region, target);
}

}  // namespace troupe::net
