#pragma once

#include "drivers/driver.hpp"
#include "drivers/graphics/collada_materials.hpp"
#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/mtl_materials.hpp"
#include "drivers/graphics/textures.hpp"

#include <cstdint>
#include <map>

namespace troupe::import {

/// Adds the materials and textures that are used to the model, once each.
class Materials {
public:
    struct Added {
        /// The index among the model's materials.
        std::uint32_t index = 0;
        std::string name;
        UvSets uv_sets;
    };

    explicit Materials(Job& job);

    const Added& of(const aiMesh& mesh);

    /// Call this after the last mesh.
    void finish() { textures_.drop_unused(); }

private:
    ConvertedMaterial convert(const aiMaterial& source);

    Job& job_;
    Textures textures_;
    MtlMaterials mtl_;
    std::optional<ColladaMaterials> collada_;
    /// Keyed by Assimp's index, and by whether the mesh has vertex colours.
    std::map<std::pair<unsigned, bool>, Added> added_;
};

}  // namespace troupe::import
