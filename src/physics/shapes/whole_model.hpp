#pragma once

#include <troupe/assets/model_data.hpp>

namespace troupe::physics {

/// The positions and the triangles of all that a model draws, as its file poses the nodes.
[[nodiscard]] MeshData whole_model(const ModelData& model);

}  // namespace troupe::physics
