// The animation driver. It gives a model its clips, and a `Skin` or a `Morph` to each node that
// needs one. Faulty data is left out, with a warning.

#include "drivers/driver.hpp"
#include "drivers/animation/readers.hpp"

TROUPE_DRIVER(job) {
    using namespace troupe::import;
    Rig rig{job};
    rig.attempt("its animation", [&] {
        if (job.gltf != nullptr) {
            animate_gltf(rig);
        } else if (job.collada != nullptr) {
            animate_collada(rig);
        } else {
            animate_from_assimp(rig);
        }
    });
    // A file may hold only a skeleton and its clips, for another file's mesh.
    if (!job.model.animation.clips.empty()) {
        std::erase(job.warnings, nothing_to_draw);
    }
}
