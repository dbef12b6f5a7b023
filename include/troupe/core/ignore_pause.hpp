#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/interfaces.hpp>

namespace troupe {

/// Keeps the updates and the timers of its actor's subtree running while the world is paused, so
/// that a menu can animate. The world's time and its subsystems, such as physics, still stand
/// still.
class TROUPE_API IgnorePause : public Behaviour {
public:
    static void describe(BehaviourType<IgnorePause>& type);

    /// Whether the actor, or one of its ancestors, has an enabled `IgnorePause`.
    [[nodiscard]] static bool covers(Actor actor);
};

namespace ext {

/// A behaviour that `provides` this cannot work unless time runs, as a character cannot. So an
/// `IgnorePause` above its actor, or on it, passes over that actor's subtree.
class TROUPE_API NeedsTime {
protected:
    ~NeedsTime() = default;
};

}  // namespace ext

}  // namespace troupe
