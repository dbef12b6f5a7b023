#pragma once

#include <troupe/ext/material_override.hpp>

#include <unordered_map>

namespace troupe::visuals {

/// Applies overrides to meshes' materials. Equal results are one object, so they share a batch.
class Materials {
public:
    [[nodiscard]] std::shared_ptr<const DrawMaterial> overridden(
        const std::shared_ptr<const ModelData>& model, std::uint32_t part,
        const ext::MaterialOverride& material_override);

private:
    /// By hash.
    std::unordered_multimap<std::size_t, std::weak_ptr<const DrawMaterial>> made_;
    std::size_t sweep_at_ = 0;
};

}  // namespace troupe::visuals
