#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Keeps its actor on a crossing of a `Grid`, late in each step. Either actor may be on any lane.
class SnapToGrid : public Behaviour {
public:
    /// With none, or while that is disabled, nothing is rounded.
    Actor grid{};
    /// The actor whose place is snapped; with none, its own. What moves by less than half a cell in
    /// a step would never leave its crossing, so let another actor do that moving, and name it
    /// here.
    Actor source{};

    static void describe(BehaviourType<SnapToGrid>& type);

    void update(float dt) override;
};

}  // namespace troupe
