#pragma once

#include <troupe/assets/model_data.hpp>

namespace troupe::physics {

/// The positions and triangles of everything that a model draws, with the nodes posed as in its
/// file.
[[nodiscard]] MeshData whole_model(const ModelData& model);

}  // namespace troupe::physics
