#pragma once

// Finds the handlers of the next few queued messages before any of them runs. Each search is a
// chain of dependent loads, and a processor overlaps such chains only in a loop that does little
// else.

#include "actors/actor_store.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace troupe::core {

struct ResolvedEntry {
    Behaviour* behaviour;
    /// Null unless the message has exactly one handler on its actor, and no wrapper.
    const meta::Method* method;
};

class Lookahead {
public:
    explicit Lookahead(Lane& lane) : lane_{lane} {}

    /// Resolves at most `most` of the next entries, up to the first that is in a longer run or is
    /// not for one actor. The result holds for each actor that stays active, until the lane is
    /// unsettled.
    std::span<const ResolvedEntry> resolve(std::size_t most);

private:
    /// The only handler of a type of message, for the actors of one shape.
    struct Shortcut {
        static constexpr BehaviourRef nothing = 0;

        std::uint32_t key = ~0U;
        /// With no such handler, the mask turns every slot into 0, so that no branch is needed.
        std::uint32_t slot_mask = 0;
        const BehaviourRef* column = &nothing;
        const meta::Method* method = nullptr;
    };

    Shortcut find_shortcut(std::uint32_t slot, std::uint32_t type);

    Lane& lane_;
    std::array<ResolvedEntry, 64> resolved_{};
    /// A cache, which holds for one layout of the actor store.
    std::uint64_t layout_ = 0;
    std::array<Shortcut, 256> shortcuts_{};
};

}  // namespace troupe::core
