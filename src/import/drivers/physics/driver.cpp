// The physics driver. It gives nodes a `Shape`, a `Body` or a `Joint`. Faulty data is left out,
// with a warning.

#include "drivers/physics/collada_bodies.hpp"
#include "drivers/physics/named_meshes.hpp"

// This driver has the graphics driver's order, and follows it by name. It runs before the other
// drivers, so that they see only the meshes that are still drawn.
TROUPE_DRIVER_ORDER(-1)

TROUPE_DRIVER(job) {
    using namespace troupe::import;
    ShapeBuilder builder{job};
    if (job.collada != nullptr) {
        builder.attempt("its physics", [&] { add_collada_physics(builder); });
    }
    add_named_meshes(builder);
}
