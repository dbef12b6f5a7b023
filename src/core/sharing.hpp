#pragma once

// How logic runs once in a shared world. On a client each message carries its cause, which it
// passes on to whatever is sent while it is delivered. The host runs the wires of a replicated
// actor for what the host caused, so a client does not.

#include "core/access.hpp"

namespace troupe::detail {

struct WirePlan;

/// What the network part tells the core. All but `begin_step` are called on clients alone, and from
/// any lane.
class SharingHooks {
public:
    /// Before anything is delivered. Gives whether the world is a client in this step.
    virtual bool begin_step() = 0;
    /// For a message that no other message caused. Either actor may be null.
    [[nodiscard]] virtual Cause cause_of(Actor sender, Actor target,
                                         const meta::MessageDescription& type,
                                         const void* message) const = 0;
    /// The actor has acted on a message, and what it sends later may follow from that.
    virtual void note_handled(Actor actor, Cause cause) = 0;
    [[nodiscard]] virtual bool leaves_wire_to_host(Actor holder, const WirePlan& wire,
                                                   Cause cause) const = 0;
    [[nodiscard]] virtual bool leaves_binding_to_host(Actor holder,
                                                      const meta::Field& field) const = 0;
    /// It is replicated, and this peer does not move it.
    [[nodiscard]] virtual bool is_replica(Actor actor) const = 0;

protected:
    ~SharingHooks() = default;
};

/// The cause of what this thread is delivering.
[[nodiscard]] Cause running_cause();

/// While it lasts, what this thread sends has that cause.
class Causing {
public:
    explicit Causing(Cause cause);
    Causing(const Causing&) = delete;
    Causing& operator=(const Causing&) = delete;
    ~Causing();

private:
    Cause outer_;
};

}  // namespace troupe::detail
