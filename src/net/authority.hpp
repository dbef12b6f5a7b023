#pragma once

// Decides which peer runs which behaviour. The answer comes from the behaviours' descriptions, so
// behaviours need no networking code.

#include <troupe/net/net.hpp>

#include <set>

namespace troupe::net {

/// This peer's relation to an actor.
struct PeerRelation {
    bool is_host = true;
    bool is_owner = true;
    /// It is a client that has grabbed the actor, whether or not the host has answered yet.
    bool has_grabbed = false;
};

/// `is_replicated` is false for an actor that is not replicated itself, but whose ancestor is.
[[nodiscard]] bool runs_here(const Behaviour& behaviour, const Net& net, PeerRelation relation,
                             bool is_replicated);

/// The names of the messages that steer the actor, such as `Launch`, which a host passes on to the
/// actor's owner. Remote messages go the other way, so they are left out.
[[nodiscard]] std::set<std::string> messages_for_owner(Actor actor, const Net& net);

}  // namespace troupe::net
