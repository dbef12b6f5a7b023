#pragma once

// Which peer runs which behaviour. It is worked out from the descriptions, so behaviours need no
// code for it.

#include <troupe/net/net.hpp>

namespace troupe::net {

/// What this peer is to an actor.
struct PeerRelation {
    bool is_host = true;
    bool is_owner = true;
};

/// `is_replicated` is false for an actor that is only below a replicated one.
[[nodiscard]] bool runs_here(const meta::BehaviourDescription& type, const Net& net,
                             PeerRelation relation, bool is_replicated);

}  // namespace troupe::net
