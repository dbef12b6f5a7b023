#pragma once

#include "drivers/driver.hpp"
#include "drivers/graphics/collada_materials.hpp"
#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/mtl_materials.hpp"
#include "drivers/graphics/textures.hpp"

#include <cstdint>
#include <map>
#include <tuple>

namespace troupe::import {

/// Adds the materials and textures that are used to the model, once each.
class Materials {
public:
    struct Added {
        /// The index among the model's materials.
        std::uint32_t index = 0;
        std::string name;
        /// These cover the variants' maps too.
        UvSets uv_sets;
        /// Empty, or the index of the material for each variant.
        std::vector<std::uint32_t> variants{};
    };

    explicit Materials(Job& job);

    /// `unlit` is for points and lines that have no normals.
    const Added& of(const aiMesh& mesh, bool unlit = false);

    /// Call this after the last mesh.
    void finish() { textures_.drop_unused(); }

private:
    ConvertedMaterial convert(const aiMaterial& source);
    Added add_gltf(const std::vector<int>& indices, bool unlit);

    Job& job_;
    Textures textures_;
    MtlMaterials mtl_;
    std::optional<ColladaMaterials> collada_;
    /// Keyed by Assimp's index, by whether the mesh has vertex colours, and by `unlit`.
    std::map<std::tuple<unsigned, bool, bool>, Added> added_;
    /// The model's materials that were made from each of a glTF file's.
    std::map<int, std::vector<std::uint32_t>> made_from_;
};

}  // namespace troupe::import
