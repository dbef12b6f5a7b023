#pragma once

#include "messaging/links.hpp"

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
    void run_listener(Behaviour& behaviour, const meta::Method& method, Envelope& entry);
    /// Delivers up to `most` similar entries from the front of the queue, and returns how many.
    /// This fast path covers only the common case, which is an actor with one handler and no links.
    std::size_t deliver_run(Envelope& first, std::size_t most);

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
    void fire_wire(Key holder, const LiveWire& wire, const void* message);

    /// The loop of `deliver_run`. Returns the address at which it stopped. If a handler left
    /// something to settle or added a link, `unfinished` points to that handler's entry.
    std::byte* deliver_run_loop(const Handler& handler, const Table* table, std::byte* at,
                                const std::byte* end, Envelope*& unfinished);

    Lane& lane_;
    std::uint32_t nested_calls_ = 0;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
};

}  // namespace troupe::core
