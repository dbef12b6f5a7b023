#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>

namespace troupe::import {

/// Returns the levels of detail of a mesh, or none if it is small or cannot be simplified. Open
/// borders stay as they are, since another mesh may meet this one there.
[[nodiscard]] TROUPE_API std::vector<MeshLevel> levels_of(const MeshData& mesh);

}  // namespace troupe::import
