#pragma once

#include <troupe/ext/drawable.hpp>
#include <troupe/ext/material_override.hpp>

#include <unordered_map>

namespace troupe::visuals {

/// Applies variants and overrides to meshes' materials. Equal results are one object, so they share
/// a batch.
class Materials {
public:
    /// Null if the mesh keeps its own material. The override may be null.
    [[nodiscard]] std::shared_ptr<const DrawMaterial> of(
        const ext::MeshChoice& choice, const ext::MaterialOverride* material_override);

private:
    /// By hash.
    std::unordered_multimap<std::size_t, std::weak_ptr<const DrawMaterial>> made_;
    std::size_t sweep_at_ = 0;
};

}  // namespace troupe::visuals
