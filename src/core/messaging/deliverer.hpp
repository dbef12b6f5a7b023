#pragma once

#include "actors/callbacks.hpp"
#include "messaging/links.hpp"
#include "messaging/lookahead.hpp"
#include "messaging/message_queue.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe::core {

/// A message on its way through one actor.
struct Delivery {
    Lane* lane;
    const meta::MessageDescription* type;
    Key actor;
    Address sender;
    /// The actor's table when the delivery began. A handler may add or remove behaviours.
    const Table* table;
    HandlerChain chain;
    /// The index in `chain` of the next handler to run.
    std::uint32_t next = 0;
    bool handled = false;
};

/// Takes a message through one actor: its wrappers, its handlers and then its links.
class Deliverer {
public:
    explicit Deliverer(Lane& lane) : lane_{lane} {}

    /// Delivers now or, if the actor is dormant, when it wakes. Returns whether a handler ran or a
    /// wire matched.
    bool deliver(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// Delivers a call from user code. A call does not wait for a dormant actor, and counts toward
    /// the limit on nesting.
    bool call(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// Passes a message through the rest of its handler chain.
    bool pass(const Delivery& delivery, void* message);
    /// Takes a message through the actor's wires, listeners and probes alone.
    bool pass_links(Key actor, const meta::MessageDescription& type, const void* message);
    void run_listener(Behaviour& behaviour, const meta::Method& method, const Entry& entry);
    /// Delivers and pops up to `most` entries from the front of the queue, and returns how many. It
    /// stops at an entry that the router must handle, and after a callback that unsettles the lane.
    std::size_t deliver_queued(std::size_t most);

private:
    bool deliver_now(Key actor, Address sender, const meta::MessageDescription& type,
                     void* message);
    bool deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                          void* message);
    bool deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                        void* message);
    /// Runs a callback, and then settles.
    void run(Behaviour& behaviour, std::string_view role, const meta::MessageDescription& type,
             const auto& callback);
    Behaviour* behaviour_for(const Delivery& delivery, const Handler& handler);
    bool run_command(const Delivery& delivery, const void* message);
    /// Returns false if the wire's condition does not hold.
    bool fire_wire(Key holder, const LiveWire& wire, const void* message);

    /// Delivers the front entry, and more of its run if it can, to their actors' only handler. It
    /// pops them, and returns how many.
    std::size_t deliver_to_only(const Handler& handler, std::size_t most, bool& interrupted);

    /// The same, for the next runs, which have one entry each. It stops if the lane is unsettled.
    std::size_t deliver_singles(std::span<const ResolvedEntry> entries, bool& interrupted);
    /// Like `run`, but it neither profiles nor settles, and no other callback may be running. With
    /// `run` in its place, messages of mixed types take a tenth longer.
    void call_only(Behaviour& behaviour, const meta::Method& method, void* message, Activity& now);
    /// Completes the front entry's delivery, whose handler left something to settle or added a
    /// link.
    void finish_interrupted();

    Lane& lane_;
    std::uint32_t nested_calls_ = 0;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
    Lookahead lookahead_{lane_};
};

}  // namespace troupe::core
