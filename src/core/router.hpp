#pragma once

// Delivers a lane's messages: finds whom each one reaches, and takes it through their wrappers,
// handlers and links.

#include "core/links.hpp"
#include "core/outbox.hpp"

#include <string>
#include <vector>

namespace troupe::detail {

/// A message on its way through one actor.
struct Delivery {
    Lane* lane;
    const meta::MessageDescription* type;
    Key actor;
    Address sender;
    /// The table when it set out; a handler may add or remove behaviours.
    const Table* table;
    Itinerary itinerary;
    /// The first stop that it has yet to pass.
    std::uint32_t next = 0;
    bool handled = false;
};

class Router {
public:
    explicit Router(Lane& lane) : lane_{lane} {}

    /// Queues what this lane sends. Gives where to construct the message, or null to drop it.
    void* enqueue(Lane& to, Errand errand, Key target, Address sender,
                  const meta::MessageDescription& type);
    Outbox& outbox();

    /// Delivers now. Says whether a handler ran or a wire matched.
    bool deliver(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// The same from user code, which counts toward the limit on nesting.
    bool call(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// Takes a message through the rest of its stops.
    bool pass(const Delivery& delivery, void* message);

    /// Each phase has a budget for all of its drains.
    void begin_phase();
    void drain();

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void count_dropped() { ++dropped_; }
    /// While muted, what is sent to the lane vanishes uncounted.
    void mute(bool muted);

private:
    enum class Interest : std::uint8_t { none, watches, handles };

    bool deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                          void* message);
    bool deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                        void* message);
    /// Traces a delivery that does not go through an actor's stops. `act` gives its outcome.
    template <class Act>
    void traced(Key actor, Envelope& entry, Act act);
    Behaviour* reach(const Delivery& delivery, const Stop& stop);
    bool obey(const Delivery& delivery, const void* message);
    bool pass_links(Key actor, const meta::MessageDescription& type, const void* message);
    void follow(Key holder, const LiveWire& wire, const void* message);

    [[nodiscard]] bool needs_everyone_stopped(const Envelope& entry);
    void dispatch(Envelope& entry);
    void perform(Envelope& entry);
    void prefetch();
    Interest interest(std::uint32_t slot, const meta::MessageDescription& type,
                      const void* message);
    void deliver_up(Envelope& entry);
    void gather(const Envelope& entry);
    void deliver_to_gathered(Envelope& entry);
    void deliver_to_listener(Envelope& entry);
    void deliver_timer(Key ticket);
    void deliver_last_word(Envelope& entry);
    void cut();
    std::string describe(const Envelope& entry);

    Lane& lane_;
    std::uint32_t nested_calls_ = 0;
    std::uint64_t dropped_ = 0;
    std::uint64_t delivered_ = 0;
    /// This phase has been cut, and that has been logged.
    bool cut_ = false;
    /// In a drain, messages past this many waiting are dropped: it is over its budget in any case.
    std::size_t most_waiting_ = SIZE_MAX;
    /// Those two as they were before it was muted.
    std::pair<std::uint64_t, std::size_t> unmuted_;
    /// The place of the behaviour that last got a message, as a guess at the next.
    std::uint32_t last_place_ = 0;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
    std::vector<Key> gathered_;
};

}  // namespace troupe::detail
