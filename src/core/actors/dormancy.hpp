#pragma once

// Holds still the actors of a region that is not wholly in.
//
// A dormant actor is alive, but gets no updates; its timers stand still and its messages wait. An
// actor that is away is dormant too, and has lost its behaviours. It keeps its slot, its place in
// the tree, its name, tags, wires, listeners, timers and bindings, so every handle on it is good
// again when it returns.

#include "actors/actor_store.hpp"
#include "messaging/message_queue.hpp"

#include <span>

namespace troupe::core {

class Dormancy {
public:
    explicit Dormancy(Lane& lane) : lane_{lane} {}

    /// Makes a subtree dormant, or wakes all of it that nothing else has suspended.
    void suspend(std::uint32_t top, bool suspended);
    /// The same for each living child that is not among `spared`, which is sorted.
    void suspend_children(std::uint32_t parent, std::span<const Actor> spared, bool suspended);
    /// Stops and frees the behaviours of a dormant subtree. Nothing that a `stop` does reaches a
    /// dormant actor, since some of those have been written down already. No lane may be running.
    void put_away(std::uint32_t top);
    /// Makes an actor that is away alive again, with no behaviours. If its parent is away in
    /// another region by now, it goes under `home`.
    void bring_back(std::uint32_t slot, std::uint32_t home);

    [[nodiscard]] bool stowing() const { return stowing_; }
    /// Whether the caller is such a `stop`, which must not see that actor.
    [[nodiscard]] bool hides(Key actor) const { return stowing_ && is_dormant(actor); }
    [[nodiscard]] bool is_dormant(Key actor) const;

    /// Keeps a copy of an entry until some actor wakes or dies. `type` is null for no message.
    void hold(EntryKind kind, Key target, Address sender, const meta::MessageDescription* type,
              const void* message);
    /// Some of what waits may no longer have to.
    void review();
    [[nodiscard]] bool wants_review() const { return wants_review_; }
    /// Oldest first. May be null.
    std::unique_ptr<MessageQueue> take_waiting();
    void each_waiting(const std::function<void(Envelope&)>& visit) const;

private:
    void refresh(std::uint32_t slot);
    void set_stowing(bool stowing);

    Lane& lane_;
    /// Null until a message waits.
    std::unique_ptr<MessageQueue> waiting_;
    bool wants_review_ = false;
    bool stowing_ = false;
};

}  // namespace troupe::core
