#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/ext/interfaces.hpp>

namespace troupe::ext {

/// A behaviour that `provides` this draws the labels and gauges of its actor's subtree, as a panel
/// does. They then do not draw themselves, unless they have a place on screen.
class TROUPE_API SignLayout {
public:
    [[nodiscard]] static bool covers(Actor actor) {
        while (actor && find<SignLayout>(actor) == nullptr) {
            actor = actor.parent();
        }
        return actor.alive();
    }

protected:
    ~SignLayout() = default;
};

}  // namespace troupe::ext
