#pragma once

// What a message passes after an actor's handlers: its wires, listeners and probes, in the order
// in which they were made.

#include "actors/actor_store.hpp"
#include "core/values.hpp"

#include <list>
#include <memory>
#include <vector>

namespace troupe::core {

struct LiveWire {
    Actor target;
    /// Its values have actors in place of paths, and went through their fields' types.
    WirePlan plan;

    [[nodiscard]] bool matches(const void* message) const;
    /// What it sends for that message. Throws `Error` if a copied field does not fit.
    [[nodiscard]] AnyMessage compose(const void* message) const;
};

/// Follows the paths in a plan from `holder`.
LiveWire make_wire(Actor holder, Actor target, const WirePlan& plan);

/// One of the three.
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
    /// Null if it has never had a link for that message.
    [[nodiscard]] List* find(std::uint32_t slot, const meta::MessageDescription& type);
    /// For an actor whose record is `linked`.
    [[nodiscard]] const std::vector<Group>& groups(std::uint32_t slot) const {
        return by_slot_[slot];
    }
    void clear(std::uint32_t slot) { by_slot_[slot].clear(); }
    /// `chosen` may change the wires that it keeps.
    void remove_wires(std::uint32_t slot, const std::function<bool(LiveWire&)>& chosen);
    /// For a lane that has been emptied, whose keys may be used again.
    void forget_holders() { by_message_.clear(); }

    /// The actors that have had a link for it, oldest first. Some may be away.
    [[nodiscard]] const std::vector<Key>& holders(const meta::MessageDescription& type);

private:
    ActorStore& actors_;
    std::vector<std::vector<Group>> by_slot_;
    std::vector<std::vector<Key>> by_message_;
};

}  // namespace troupe::core
