#pragma once

#include <troupe/core/actor.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace troupe::detail {

/// The actors whose behaviour of one type has started and not stopped, by id.
class Roster {
public:
    void change(Actor actor, bool joins) {
        if (joins) {
            members_.emplace(actor.id(), actor);
            return;
        }
        // While a save is loaded, an old actor and a new one may share an id.
        const auto [first, last] = members_.equal_range(actor.id());
        const auto found =
            std::find_if(first, last, [&](const auto& entry) { return entry.second == actor; });
        if (found != last) {
            members_.erase(found);
        }
    }

    [[nodiscard]] auto actors() const { return std::views::values(members_); }

private:
    std::multimap<std::uint64_t, Actor> members_;
};

}  // namespace troupe::detail
