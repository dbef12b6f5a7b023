#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>

#include <memory>

namespace troupe::visuals {

/// A model whose meshes are the primitives, in the order of `Primitive`.
[[nodiscard]] TROUPE_API const std::shared_ptr<const ModelData>& primitives();

}  // namespace troupe::visuals
