#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Keeps its actor on a crossing of a `Grid`, late in each step. Either actor may be on any lane.
class TROUPE_API SnapToGrid : public Behaviour {
public:
    /// If this is null or the grid is disabled, the position is not rounded.
    Actor grid{};
    /// The actor whose position is snapped, or null for this behaviour's own actor. An actor that
    /// moves by less than half a cell in a step would never leave its crossing, so move another
    /// actor instead, and name that actor here.
    Actor source{};

    static void describe(BehaviourType<SnapToGrid>& type);

    void update(float dt) override;
};

}  // namespace troupe
