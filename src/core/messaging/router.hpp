#pragma once

// Drains a lane's queue, and works out which actors each entry reaches. The `Deliverer` then takes
// the message through each of them.

#include "lanes/outbox.hpp"
#include "messaging/links.hpp"
#include "messaging/loop_guard.hpp"

#include <string>
#include <vector>

namespace troupe::core {

class Router {
public:
    explicit Router(Lane& lane);

    /// Queues what this lane sends. Gives the entry to construct the message in, or null.
    Envelope* enqueue(Lane& to, EntryKind kind, Key target, Address sender,
                      const meta::MessageDescription& type);
    /// Whether one more message would be within any limit.
    [[nodiscard]] bool has_room(std::size_t waiting) const { return waiting + 1 < most_waiting_; }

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

    /// Traces a delivery that does not go through an actor's stops. `act` gives its outcome.
    template <class Act>
    void traced(Key actor, Envelope& entry, Act act);
    [[nodiscard]] bool is_for_subsystem(const Envelope& entry);
    void dispatch(Envelope& entry);
    void perform(Envelope& entry);
    Interest interest(std::uint32_t slot, const meta::MessageDescription& type,
                      const void* message);
    void deliver_up(Envelope& entry);
    void gather(const Envelope& entry);
    void deliver_to_gathered(Envelope& entry);
    void deliver_to_listener(Envelope& entry);

    void deliver_timer(Key ticket);
    void deliver_destroyed(Envelope& entry);
    /// Says whether the entry must wait for a dormant actor, and is now doing so.
    bool holds_back(Envelope& entry);
    void release_waiting();
    /// The limit that the messages have passed, in words. Empty for none.
    [[nodiscard]] std::string passed_limit() const;
    [[nodiscard]] bool is_looping(const Envelope& entry) const;
    void cut();
    std::string describe(const Envelope& entry);

    Lane& lane_;

    std::uint64_t dropped_ = 0;
    LoopGuard guard_;
    /// The types of the messages in loops that have been cut in this phase.
    std::vector<std::uint16_t> looping_;
    /// In a drain, messages past this many waiting are dropped, and then it is `overflowed_`.
    std::size_t most_waiting_ = SIZE_MAX;
    bool overflowed_ = false;
    /// `dropped_` and `most_waiting_` as they were before it was muted.
    std::pair<std::uint64_t, std::size_t> unmuted_;

    std::vector<Key> gathered_;
};

}  // namespace troupe::core
