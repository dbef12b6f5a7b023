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
    /// The table when it set out; a handler may add or remove behaviours.
    const Table* table;
    HandlerChain chain;
    /// The first stop that it has yet to pass.
    std::uint32_t next = 0;
    bool handled = false;
};

/// Takes a message through one actor: its wrappers, its handlers and then its links.
class Deliverer {
public:
    explicit Deliverer(Lane& lane) : lane_{lane} {}

    /// Delivers now, or when a dormant actor wakes. Says whether a handler ran or a wire matched.
    bool deliver(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// From user code: it does not wait, and counts toward the limit on nesting.
    bool call(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// Takes a message through the rest of its stops.
    bool pass(const Delivery& delivery, void* message);
    /// Takes a message through the actor's wires, listeners and probes alone.
    bool pass_links(Key actor, const meta::MessageDescription& type, const void* message);
    void run_listener(Behaviour& behaviour, const meta::Method& method, Envelope& entry);
    /// Delivers the front entry and those after it that are alike, up to that many, and says how
    /// many. It takes only the common case: the one handler of an actor that has no links.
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
    Behaviour* reach(const Delivery& delivery, const Handler& handler);
    bool obey(const Delivery& delivery, const void* message);
    void follow(Key holder, const LiveWire& wire, const void* message);

    /// The loop of `deliver_run`. It gives where it stopped; `unfinished` is left at one whose
    /// handler did more.
    std::byte* repeat(const Handler& handler, const Table* table, std::byte* at,
                      const std::byte* end, Envelope*& unfinished);

    Lane& lane_;
    std::uint32_t nested_calls_ = 0;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
};

}  // namespace troupe::core
