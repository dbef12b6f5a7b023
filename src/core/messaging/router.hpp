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

    /// Queues a message that this lane sends. Returns the entry in which to construct the message,
    /// or null if the message is dropped.
    Envelope* enqueue(Lane& to, EntryKind kind, Key target, Address sender,
                      const meta::MessageDescription& type);
    /// Whether one more message would be within any limit.
    [[nodiscard]] bool has_room(std::size_t waiting) const { return waiting + 1 < most_waiting_; }

    /// Returns `known` or, on a client where that is `unknown`, asks the sharing policy for the
    /// cause.
    [[nodiscard]] Cause cause_of(Cause known, Address sender, Address target,
                                 const meta::MessageDescription& type, const void* message) const;

    /// Each phase has a budget for all of its drains.
    void begin_phase();
    void drain();

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void count_dropped() { ++dropped_; }
    /// While the router is muted, messages sent to the lane are dropped without being counted.
    void mute(bool muted);
    [[nodiscard]] bool muted() const { return most_waiting_ == 0; }

private:
    enum class Interest : std::uint8_t { none, watches, handles };

    /// Traces a delivery that does not go through an actor's handler chain. `act` returns the
    /// outcome.
    template <class Act>
    void traced(Key actor, const Entry& entry, Act act);
    [[nodiscard]] bool is_for_subsystem(const Entry& entry);
    void dispatch(const Entry& entry);
    void perform(const Entry& entry);
    Interest interest(std::uint32_t slot, const meta::MessageDescription& type,
                      const void* message);
    void deliver_up(const Entry& entry);
    void gather(const Entry& entry);
    void deliver_to_gathered(const Entry& entry);
    void deliver_to_listener(const Entry& entry);

    void deliver_timer(Key ticket);
    void deliver_destroyed(const Entry& entry);
    /// If the entry must wait for a dormant actor, sets the entry aside and returns true.
    bool defer_if_dormant(const Entry& entry);
    void release_waiting();
    /// Describes the limit that the messages have exceeded.
    [[nodiscard]] std::string passed_limit() const;
    [[nodiscard]] bool is_looping(const Entry& entry) const;
    void cut_loop();
    std::string describe(const Entry& entry);

    Lane& lane_;

    std::uint64_t dropped_ = 0;
    LoopGuard guard_;
    /// The types of the messages in loops that have been cut in this phase.
    std::vector<std::uint16_t> looping_;
    /// During a drain, a message is dropped if this many are waiting, and `overflowed_` is set.
    std::size_t most_waiting_ = SIZE_MAX;
    bool overflowed_ = false;
    /// The values of `dropped_` and `most_waiting_` before the router was muted.
    std::pair<std::uint64_t, std::size_t> unmuted_;

    std::vector<Key> gathered_;
};

}  // namespace troupe::core
