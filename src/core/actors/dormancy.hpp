#pragma once

// Freezes the actors of a region that is not fully loaded.
//
// A dormant actor is alive but gets no updates. Its timers are paused and its messages wait. An
// actor that is away is also dormant, and has lost its behaviours. It keeps its slot, its place in
// the tree, its name, tags, wires, listeners, timers and bindings, so every handle on it is valid
// again when it returns.

#include "actors/actor_store.hpp"
#include "messaging/message_queue.hpp"

#include <span>

namespace troupe::core {

class Dormancy {
public:
    explicit Dormancy(Lane& lane) : lane_{lane} {}

    /// Makes a subtree dormant, or wakes every actor in it that is not suspended for another
    /// reason.
    void suspend(std::uint32_t top, bool suspended);
    /// Calls `suspend` for each living child that is not in `spared`, which must be sorted.
    void suspend_children(std::uint32_t parent, std::span<const Actor> spared, bool suspended);
    /// Stops and frees the behaviours of a dormant subtree. A `stop` callback cannot affect any
    /// dormant actor, since some of those actors have already been serialised. No lane may be
    /// running.
    void put_away(std::uint32_t top);
    /// Makes an away actor alive again, with no behaviours. If its parent is now away in another
    /// region, the actor is moved under `home`.
    void bring_back(std::uint32_t slot, std::uint32_t home);

    [[nodiscard]] bool unloading() const { return unloading_; }
    /// Whether the caller is a `stop` callback of `put_away`, which must not see that actor.
    [[nodiscard]] bool hides(Key actor) const { return unloading_ && is_dormant(actor); }
    [[nodiscard]] bool is_dormant(Key actor) const;

    /// Keeps a copy of an entry until some actor wakes or dies. `type` is null if the entry has no
    /// message.
    void hold(EntryKind kind, Key target, Address sender, const meta::MessageDescription* type,
              const void* message);
    /// Notes that some of the waiting entries may now be deliverable.
    void review();
    [[nodiscard]] bool wants_review() const { return wants_review_; }
    /// Takes the waiting entries, oldest first. May return null.
    std::unique_ptr<MessageQueue> take_waiting();
    void each_waiting(const std::function<void(const Entry&)>& visit) const;

private:
    void refresh(std::uint32_t slot);
    void set_unloading(bool unloading);

    Lane& lane_;
    /// Null until a message waits.
    std::unique_ptr<MessageQueue> waiting_;
    bool wants_review_ = false;
    bool unloading_ = false;
};

}  // namespace troupe::core
