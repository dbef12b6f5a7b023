#include <troupe/behaviours/snap_to_grid.hpp>

#include <troupe/behaviours/grid.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe {

void SnapToGrid::describe(BehaviourType<SnapToGrid>& type) {
    type.name("SnapToGrid")
        .doc(
            "Keeps its actor on the grid intersection nearest to the actor, or nearest to "
            "`source`.")
        .needs<Hierarchy>()
        .phase(Phase::late)
        .property("grid", &SnapToGrid::grid, {.doc = "An actor with a Grid"})
        .property("source", &SnapToGrid::source,
                  {.doc = "The actor whose position is snapped; if null, this actor"});
}

void SnapToGrid::update(float /*dt*/) {
    const glm::vec3 free = world().subsystem<Spatial>().world_matrix(source ? source : actor())[3];
    const glm::vec3 snapped = Grid::snap(world(), grid, free);
    auto& hierarchy = *actor().get<Hierarchy>();
    if (snapped != hierarchy.world_position()) {
        hierarchy.set_world_position(snapped);
    }
}

}  // namespace troupe
