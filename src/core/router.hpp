#pragma once

// Delivers a lane's messages: finds whom each one reaches, and takes it through their wrappers,
// handlers and links.

#include "core/links.hpp"
#include "core/message_queue.hpp"

#include <string>
#include <vector>

namespace troupe::detail {

/// A message on its way through one actor.
struct Delivery {
    Lane* lane;
    const meta::MessageDescription* type;
    Key actor;
    Key sender;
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

    /// Sets what `Behaviour::sender` gives while it lasts.
    class Sender {
    public:
        Sender(Router& router, Key sender)
            : router_{router}, outer_{std::exchange(router.sender_, sender)} {}
        Sender(const Sender&) = delete;
        Sender& operator=(const Sender&) = delete;
        ~Sender() { router_.sender_ = outer_; }

    private:
        Router& router_;
        Key outer_;
    };

    /// Where to construct the message, or null if it is dropped.
    void* enqueue(Errand errand, Key target, Key sender, const meta::MessageDescription& type);
    void enqueue(Errand errand, Key target, Key sender, const meta::MessageDescription& type,
                 const void* message);

    /// Delivers now. Says whether a handler ran or a wire matched.
    bool deliver(Key actor, Key sender, const meta::MessageDescription& type, void* message);
    /// The same from user code, which counts toward the limit on nesting.
    bool call(Key actor, const meta::MessageDescription& type, void* message);
    /// Takes a message through the rest of its stops.
    bool pass(const Delivery& delivery, void* message);

    /// Each phase has a budget for all of its drains.
    void begin_phase();
    void drain();

    [[nodiscard]] Key sender() const { return sender_; }
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void count_dropped() { ++dropped_; }

private:
    enum class Interest : std::uint8_t { none, watches, handles };

    bool deliver_untraced(Key actor, Key sender, const meta::MessageDescription& type,
                          void* message);
    bool deliver_traced(Key actor, Key sender, const meta::MessageDescription& type, void* message);
    /// Traces a delivery that does not go through an actor's stops. `act` gives its outcome.
    template <class Act>
    void traced(Key actor, Envelope& entry, Act act);
    Behaviour* reach(const Delivery& delivery, const Stop& stop);
    bool obey(const Delivery& delivery, const void* message);
    bool pass_links(Key actor, const meta::MessageDescription& type, const void* message);
    void follow(Key holder, const LiveWire& wire, const void* message);

    void dispatch(Envelope& entry);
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
    Key sender_ = 0;
    std::uint32_t nested_calls_ = 0;
    std::uint64_t dropped_ = 0;
    std::uint64_t delivered_ = 0;
    /// In a drain, messages past this many waiting are dropped: it is over its budget in any case.
    std::size_t most_waiting_ = SIZE_MAX;
    /// The place of the behaviour that last got a message, as a guess at the next.
    std::uint32_t last_place_ = 0;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
    std::vector<Key> gathered_;
};

}  // namespace troupe::detail
