#pragma once

// An actor's links are its wires, listeners and probes. A message passes through them after the
// handlers, in the order in which they were made.

#include "actors/actor_store.hpp"
#include "core/values.hpp"
#include "messaging/wire.hpp"

#include <list>
#include <memory>
#include <vector>

namespace troupe::core {

/// A wire, a listener or a probe.
struct Link {
    std::unique_ptr<LiveWire> wire{};
    /// A ticket.
    Address listener{};
    Tap* tap = nullptr;
};

class Links {
public:
    using List = std::list<Link>;
    struct Group {
        const meta::MessageDescription* type;
        List links;

        // A vector of groups must move them: a copy would leave tickets pointing into the old list.
        explicit Group(const meta::MessageDescription* message) : type{message} {}
        Group(Group&&) noexcept = default;
    };

    explicit Links(ActorStore& actors) : actors_{actors} {}

    List::iterator add(Key actor, const meta::MessageDescription& type, Link link);
    /// Null if the actor has never had a link for that message.
    [[nodiscard]] List* find(std::uint32_t slot, const meta::MessageDescription& type);
    /// The actor's record must be `linked`.
    [[nodiscard]] const std::vector<Group>& groups(std::uint32_t slot) const {
        return by_slot_[slot];
    }
    void prefetch(std::uint32_t slot) const { TROUPE_PREFETCH(by_slot_.data() + slot); }
    void clear(std::uint32_t slot) { by_slot_[slot].clear(); }
    /// Removes the wires for which `chosen` returns true. `chosen` may modify the others.
    void remove_wires(std::uint32_t slot, const std::function<bool(LiveWire&)>& chosen);
    /// See `LiveWire::keep_last_values`.
    void keep_last_values(std::uint32_t slot);
    /// Call this when the lane has been emptied, since its keys may be reused.
    void forget_holders() { by_message_.clear(); }

    /// The actors that have had a link for the message, oldest first. Some may be away.
    [[nodiscard]] const std::vector<Key>& holders(const meta::MessageDescription& type);

private:
    ActorStore& actors_;
    std::vector<std::vector<Group>> by_slot_;
    std::vector<std::vector<Key>> by_message_;
};

}  // namespace troupe::core
