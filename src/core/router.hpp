#pragma once

// Delivers a lane's messages: finds whom each one reaches, and takes it through their wrappers,
// handlers and links.

#include "core/links.hpp"
#include "core/loop_guard.hpp"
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
    explicit Router(Lane& lane);

    /// Queues what this lane sends. Gives the entry to construct the message in, or null.
    Envelope* enqueue(Lane& to, Errand errand, Key target, Address sender,
                      const meta::MessageDescription& type);
    /// Whether one more message would be within any limit.
    [[nodiscard]] bool has_room(std::size_t waiting) const { return waiting + 1 < most_waiting_; }

    /// Delivers now, or when a dormant actor wakes. Says whether a handler ran or a wire matched.
    bool deliver(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// From user code: it does not wait, and counts toward the limit on nesting.
    bool call(Key actor, Address sender, const meta::MessageDescription& type, void* message);
    /// Takes a message through the rest of its stops.
    bool pass(const Delivery& delivery, void* message);

    /// On a client, it finds the cause of a message unless that is `known`.
    [[nodiscard]] Cause cause_of(Cause known, Address sender, Address target,
                                 const meta::MessageDescription& type, const void* message) const;

    /// Each phase has a budget for all of its drains.
    void begin_phase();
    void drain();

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void count_dropped() { ++dropped_; }
    /// While muted, what is sent to the lane vanishes uncounted.
    void mute(bool muted);
    [[nodiscard]] bool muted() const { return most_waiting_ == 0; }

private:
    enum class Interest : std::uint8_t { none, watches, handles };

    bool deliver_now(Key actor, Address sender, const meta::MessageDescription& type,
                     void* message);
    bool deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                          void* message);
    bool deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                        void* message);
    /// Traces a delivery that does not go through an actor's stops. `act` gives its outcome.
    template <class Act>
    void traced(Key actor, Envelope& entry, Act act);
    /// Runs a callback, and then settles.
    void run(Behaviour& behaviour, std::string_view role, const meta::MessageDescription& type,
             const auto& callback);
    Behaviour* reach(const Delivery& delivery, const Stop& stop);
    bool obey(const Delivery& delivery, const void* message);
    bool pass_links(Key actor, const meta::MessageDescription& type, const void* message);
    void follow(Key holder, const LiveWire& wire, const void* message);

    [[nodiscard]] bool needs_everyone_stopped(const Envelope& entry);
    void dispatch(Envelope& entry);
    void perform(Envelope& entry);
    /// Delivers the front entry and those after it that are alike, up to that many, and says how
    /// many. It takes only the common case: the one handler of an actor that has no links.
    std::size_t deliver_alike(Envelope& first, std::size_t most);
    /// Its loop. It gives where it stopped; `unfinished` is left at one whose handler did more.
    std::byte* repeat(const Stop& stop, const Table* table, std::byte* at, const std::byte* end,
                      Envelope*& unfinished);
    Interest interest(std::uint32_t slot, const meta::MessageDescription& type,
                      const void* message);
    void deliver_up(Envelope& entry);
    void gather(const Envelope& entry);
    void deliver_to_gathered(Envelope& entry);
    void deliver_to_listener(Envelope& entry);
    void run_listener(Behaviour& behaviour, const meta::Method& method, Envelope& entry);
    void deliver_timer(Key ticket);
    void deliver_last_word(Envelope& entry);
    /// Says whether the entry must wait for a dormant actor, and is now doing so.
    bool holds_back(Envelope& entry);
    void release_waiting();
    /// The limit that the messages have passed, in words. Empty for none.
    [[nodiscard]] std::string passed_limit() const;
    [[nodiscard]] bool is_looping(const Envelope& entry) const;
    void cut();
    std::string describe(const Envelope& entry);

    Lane& lane_;
    std::uint32_t nested_calls_ = 0;
    std::uint64_t dropped_ = 0;
    LoopGuard guard_;
    /// The types of the messages in loops that have been cut in this phase.
    std::vector<std::uint16_t> looping_;
    /// In a drain, messages past this many waiting are dropped, and then it is `overflowed_`.
    std::size_t most_waiting_ = SIZE_MAX;
    bool overflowed_ = false;
    /// `dropped_` and `most_waiting_` as they were before it was muted.
    std::pair<std::uint64_t, std::size_t> unmuted_;
    /// For the trace: the message got past its wrappers.
    bool unwrapped_ = false;
    std::vector<Key> gathered_;
};

}  // namespace troupe::detail
