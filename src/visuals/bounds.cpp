#include "visuals/bounds.hpp"

#include "visuals/bending.hpp"

#include <glm/vector_relational.hpp>

namespace troupe::visuals {
namespace {

bool holds(const Bounds& bounds, const Extent& extent) {
    // The margin covers the rounding in `Extent::moved`.
    const glm::vec3 reach = extent.half_size + (extent.half_size + glm::abs(extent.centre)) * 1e-5F;
    return glm::all(glm::lessThan(bounds.min, extent.centre - reach)) &&
           glm::all(glm::greaterThan(bounds.max, extent.centre + reach));
}

}  // namespace

Bounds bounds_of(const MeshData& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices) {
        bounds.add(vertex.position);
    }
    return bounds;
}

Bounds bounds_of(const DrawList& list, const glm::mat3& axes) {
    Bounds bounds;
    for (const DrawBatch& batch : list.batches) {
        const MeshData& mesh = batch.model->meshes[batch.part];
        const Extent extent{bounds_of(mesh)};
        for (std::size_t index = 0; index < batch.instances.size(); ++index) {
            const glm::mat4x3 world = axes * batch.instances[index].world;
            if (const Bending bending{batch, index}; bending.bends()) {
                for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
                    bounds.add(world * glm::vec4{bending.position(mesh, vertex), 1});
                }
                continue;
            }
            if (holds(bounds, extent.moved(world))) {
                continue;
            }
            for (const Vertex& vertex : mesh.vertices) {
                bounds.add(world * glm::vec4{vertex.position, 1});
            }
        }
    }
    return bounds;
}

}  // namespace troupe::visuals
