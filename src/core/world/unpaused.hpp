#pragma once

#include "core/access.hpp"

#include <unordered_set>

namespace troupe::core {

/// The actors that `IgnorePause` keeps running in one paused step.
class Unpaused {
public:
    /// Finds the actors, and brings each timer that one of them set or awaits a step nearer.
    void begin_step(Engine& engine);
    void clear() { actors_.clear(); }

    [[nodiscard]] bool empty() const { return actors_.empty(); }
    [[nodiscard]] bool contains(Actor actor) const { return actors_.contains(actor); }

private:
    std::unordered_set<Actor> actors_;
};

}  // namespace troupe::core
