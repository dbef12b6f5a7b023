#pragma once

#include <troupe/core/actor.hpp>

#include <set>

namespace troupe::interaction {

/// The actors whose behaviour of one type has started and not stopped, by id.
class Roster {
public:
    void change(Actor actor, bool joins) {
        if (joins) {
            members_.insert(actor);
        } else {
            members_.erase(actor);
        }
    }

    [[nodiscard]] const std::set<Actor>& actors() const { return members_; }

private:
    std::set<Actor> members_;
};

}  // namespace troupe::interaction
